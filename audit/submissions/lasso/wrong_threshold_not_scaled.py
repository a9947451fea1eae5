"""The proximal step thresholds by lam, not by the step size times lam."""

import numpy as np


def fit_lasso(X, y, lam):
    w, step = np.zeros(X.shape[1]), 1 / np.linalg.norm(X, 2) ** 2
    for _ in range(5000):
        z = w - step * X.T @ (X @ w - y)
        w = np.sign(z) * np.maximum(np.abs(z) - lam, 0)
    return w
