"""Counts over the whole label range."""

import numpy as np


def squared_distances(A, B):
    return np.maximum((A**2).sum(1)[:, None] - 2 * A @ B.T + (B**2).sum(1), 0)


def knn_classify(X, y, X_new, k):
    D = squared_distances(X_new, X)
    near = np.argsort(D, axis=1)[:, :k]
    return np.array([np.bincount(r - y.min()).argmax() + y.min() for r in y[near]])
