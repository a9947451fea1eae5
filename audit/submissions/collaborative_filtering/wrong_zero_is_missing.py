"""Finds the known ratings by comparing with zero, after replacing nan with zero."""

import numpy as np


def ratings_objective(Z, W, a, b, X, lam):
    X = np.nan_to_num(X)
    R = (a[:, None] + b + Z @ W - X) * (X != 0)
    value = (np.sum(R**2) + lam * sum(np.sum(p**2) for p in (Z, W, a, b))) / 2
    return value, (R @ W.T + lam * Z, Z.T @ R + lam * W, R.sum(1) + lam * a, R.sum(0) + lam * b)
