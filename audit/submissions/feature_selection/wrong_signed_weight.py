"""Compares the weight itself with the threshold, not its size."""

import numpy as np


def select_by_weight(X, y, threshold):
    return np.flatnonzero(np.linalg.solve(X.T @ X, X.T @ y) > threshold).tolist()
