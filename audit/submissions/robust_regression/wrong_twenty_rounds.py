"""Reweighting stops after 20 rounds."""

import numpy as np


def fit_huber(X, y, delta):
    w = np.zeros(X.shape[1])
    for _ in range(20):
        v = delta / np.maximum(np.abs(X @ w - y), delta)
        w = np.linalg.solve(X.T @ (v[:, None] * X), X.T @ (v * y))
    return w
