"""A row is not counted among its own neighbours."""

import numpy as np


def core_points(X, eps, min_points):
    counts = np.zeros(len(X), dtype=int)
    for i in range(len(X)):
        counts[i] = np.sum(np.linalg.norm(np.delete(X, i, axis=0) - X[i], axis=1) <= eps)
    return counts >= min_points
