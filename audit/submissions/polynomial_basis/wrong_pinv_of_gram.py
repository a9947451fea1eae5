"""Solves the normal equations with a pseudo-inverse."""

import numpy as np


def fit_polynomial(x, y, degree):
    Z = np.column_stack([x.astype(float) ** j for j in range(degree + 1)])
    return np.linalg.pinv(Z.T @ Z) @ Z.T @ y
