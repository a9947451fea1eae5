"""The true class is charged a violation of 1 against itself."""

import numpy as np


def sum_hinge_objective(W, X, y, lam):
    S = X @ W.T
    rows = np.arange(len(y))
    V = np.maximum(0, 1 - S[rows, y][:, None] + S)
    C = (V > 0).astype(float)
    C[rows, y] -= C.sum(axis=1)
    return V.sum() + lam / 2 * np.sum(W**2), C.T @ X + lam * W
