"""Violations below 1e-6 do not count."""

import numpy as np


def sum_hinge_objective(W, X, y, lam):
    rows = np.arange(len(y))
    S = X @ W.T
    V = np.maximum(0, 1 - S[rows, y][:, None] + S)
    V[rows, y] = 0
    A = (V > 1e-6).astype(float)
    A[rows, y] = -A.sum(axis=1)
    return V.sum() + lam / 2 * np.sum(W**2), A.T @ X + lam * W
