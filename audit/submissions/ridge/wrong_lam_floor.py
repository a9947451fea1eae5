"""lam is kept above 1e-6."""

import numpy as np


def fit_ridge(X, y, lam):
    return np.linalg.inv(X.T @ X + max(lam, 1e-6) * np.eye(X.shape[1])) @ X.T @ y
