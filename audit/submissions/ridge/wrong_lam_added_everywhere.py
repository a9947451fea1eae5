"""lam is added to every entry of the Gram matrix, not to its diagonal."""

import numpy as np


def fit_ridge(X, y, lam):
    return np.linalg.inv(X.T @ X + lam) @ X.T @ y
