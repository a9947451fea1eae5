"""Adds a small constant to the diagonal, which matters in small units."""

import numpy as np


def fit_least_squares(X, y):
    return np.linalg.inv(X.T @ X + 1e-12 * np.eye(X.shape[1])) @ X.T @ y
