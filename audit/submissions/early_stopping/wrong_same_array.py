"""Appends one array again and again, and changes it in place."""

import numpy as np


def descent_path(X, y, step, steps):
    w = np.zeros(X.shape[1])
    path = [w]
    for _ in range(steps):
        w -= step * X.T @ (X @ w - y)
        path.append(w)
    return np.array(path)
