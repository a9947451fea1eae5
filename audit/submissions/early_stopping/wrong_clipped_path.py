"""A diverging path is clipped."""

import numpy as np


def descent_path(X, y, step, steps):
    w = np.zeros(X.shape[1])
    path = [w]
    for _ in range(steps):
        w = w - step * X.T @ (X @ w - y)
        w = np.clip(w, -1e10, 1e10)
        path.append(w)
    return np.array(path)
