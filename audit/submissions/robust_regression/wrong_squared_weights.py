"""Scales the rows by the weights, not by their square roots."""

import numpy as np


def fit_huber(X, y, delta):
    w = np.linalg.lstsq(X, y)[0]
    for _ in range(100):
        weights = delta / np.maximum(np.abs(X @ w - y), delta)
        w = np.linalg.lstsq(X * weights[:, None], y * weights)[0]
    return w
