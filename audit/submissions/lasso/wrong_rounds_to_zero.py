"""Weights below 1e-4 are set to 0 at the end."""

import numpy as np


def soft_threshold(z, t):
    return np.sign(z) * np.maximum(np.abs(z) - t, 0)


def fit_lasso(X, y, lam):
    w = np.zeros(X.shape[1])
    for _ in range(1000):
        old = w.copy()
        for j in range(len(w)):
            r = y - X @ w + X[:, j] * w[j]
            w[j] = soft_threshold(X[:, j] @ r, lam) / (X[:, j] @ X[:, j])
        if np.max(np.abs(w - old)) <= 1e-9 * np.max(np.abs(w)):
            break
    w[np.abs(w) < 1e-4] = 0
    return w
