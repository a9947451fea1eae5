"""Forgets to square the norm in the value."""

import numpy as np


def least_squares_objective(w, X, y):
    return 0.5 * np.linalg.norm(X @ w - y), X.T @ (X @ w - y)
