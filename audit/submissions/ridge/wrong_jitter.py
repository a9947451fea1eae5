"""1e-8 is added to lam."""

import numpy as np


def fit_ridge(X, y, lam):
    return np.linalg.inv(X.T @ X + (lam + 1e-8) * np.eye(X.shape[1])) @ X.T @ y
