"""Skips users and items without ratings, which so keep their random start."""

import numpy as np


def refit(Z, a, W, b, X, lam):
    A = np.vstack([W, np.ones(len(b))])
    for i, x in enumerate(X):
        known = ~np.isnan(x)
        if known.any():
            B = A[:, known]
            both = np.linalg.solve(B @ B.T + lam * np.eye(len(B)), B @ (x - b)[known])
            Z[i], a[i] = both[:-1], both[-1]


def fit_ratings(X, k, lam, rng):
    n, d = X.shape
    Z, W = rng.normal(0, 0.1, (n, k)), rng.normal(0, 0.1, (k, d))
    a, b = np.zeros(n), np.zeros(d)
    for _ in range(200):
        refit(Z, a, W, b, X, lam)
        refit(W.T, b, Z.T, a, X.T, lam)
    return Z, W, a, b
