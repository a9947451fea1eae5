"""Every class that ties for the largest violation gets a whole push."""

import numpy as np


def max_hinge_objective(W, X, y, lam):
    S = X @ W.T
    rows = np.arange(len(y))
    V = np.maximum(0, 1 - S[rows, y][:, None] + S)
    V[rows, y] = 0
    C = ((V.max(axis=1, keepdims=True) == V) & (V > 0)).astype(float)
    C[rows, y] = -C.sum(axis=1)
    return V.max(axis=1).sum() + lam / 2 * np.sum(W**2), C.T @ X + lam * W
