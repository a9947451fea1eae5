"""A weight that is zero after a sweep is never visited again."""

import numpy as np


def fit_lasso(X, y, lam):
    w, active = np.zeros(X.shape[1]), range(X.shape[1])
    for _ in range(1000):
        for j in active:
            rho = X[:, j] @ (y - X @ w + X[:, j] * w[j])
            w[j] = np.sign(rho) * max(abs(rho) - lam, 0) / (X[:, j] @ X[:, j])
        active = np.flatnonzero(w)
    return w
