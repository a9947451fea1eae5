"""A small number inside the logarithm caps each example's loss."""

import numpy as np


def softmax_objective(W, X, y, lam):
    Z = X @ W.T
    P = np.exp(Z - Z.max(axis=1, keepdims=True))
    P /= P.sum(axis=1, keepdims=True)
    Y = np.eye(len(W))[y]
    return -np.sum(Y * np.log(P + 1e-12)) + lam / 2 * np.sum(W**2), (P - Y).T @ X + lam * W
