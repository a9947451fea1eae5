"""Least-squares methods with a complexity that can be turned up, as fit(X, y) -> predict.

Fix the last argument with functools.partial. Each model contains all the simpler ones.
"""

import numpy as np


def fit_polynomial(X, y, degree):
    w = np.linalg.lstsq(np.vander(X[:, 0], degree + 1), y)[0]
    return lambda X_new: np.vander(X_new[:, 0], degree + 1) @ w


def fit_first_columns(X, y, k):
    w = np.linalg.lstsq(X[:, :k], y)[0]
    return lambda X_new: X_new[:, :k] @ w
