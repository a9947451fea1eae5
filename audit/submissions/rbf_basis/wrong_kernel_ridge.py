"""Solves (Z + lam I) w = y, which penalises w^T Z w instead of ||w||^2."""

import numpy as np


def fit_rbf(X, y, sigma, lam):
    Z = np.exp(-((X[:, None] - X) ** 2).sum(axis=2) / (2 * sigma**2))
    return np.linalg.solve(Z + lam * np.eye(len(X)), y)
