"""Marks used rows with 1e9."""

import numpy as np


def squared_distances(A, B):
    return np.maximum((A**2).sum(1)[:, None] - 2 * A @ B.T + (B**2).sum(1), 0)


def knn_regress(X, y, X_new, k):
    D = squared_distances(X_new, X)
    near = np.zeros((len(D), k), int)
    for j in range(k):
        near[:, j] = D.argmin(1)
        D[np.arange(len(D)), near[:, j]] = 1e9
    return y[near].mean(axis=1)
