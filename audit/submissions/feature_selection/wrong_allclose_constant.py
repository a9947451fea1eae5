"""A column whose values are merely close counts as constant."""

import numpy as np


def associations(X, y):
    A, b = X - X.mean(axis=0), y - y.mean()
    out = np.zeros(X.shape[1])
    for j in range(X.shape[1]):
        if not np.allclose(X[:, j], X[0, j], atol=0):
            out[j] = A[:, j] @ b / (np.linalg.norm(A[:, j]) * np.linalg.norm(b))
    return out
