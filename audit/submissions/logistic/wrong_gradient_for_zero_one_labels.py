"""The fit uses the gradient for labels 0 and 1 on labels -1 and +1."""

import numpy as np


def fit_logistic(X, y, lam):
    w, L = np.zeros(X.shape[1]), np.linalg.norm(X, 2) ** 2 / 4 + lam
    for _ in range(5000):
        w -= (X.T @ (1 / (1 + np.exp(-X @ w)) - y) + lam * w) / L
    return w
