"""The fit recodes the smallest label as -1, even when every label is +1."""

import numpy as np


def logistic_objective(w, X, y, lam):
    m = y * (X @ w)
    return np.logaddexp(0, -m).sum() + lam / 2 * w @ w, -X.T @ (
        y * np.exp(-np.logaddexp(0, m))
    ) + lam * w


def fit_logistic(X, y, lam):
    y = np.where(y == np.unique(y)[0], -1.0, 1.0)
    w = np.zeros(X.shape[1])
    L = np.linalg.norm(X, 2) ** 2 / 4 + lam
    for _ in range(5000):
        g = logistic_objective(w, X, y, lam)[1]
        w = w - g / L
    return w
