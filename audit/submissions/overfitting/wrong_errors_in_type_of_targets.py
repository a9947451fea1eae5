"""Errors stored in the type of y."""

import numpy as np


def mse(p, y):
    return np.mean((p - y) ** 2)


def validation_curve(fits, X, y, X_val, y_val):
    models = [fit(X, y) for fit in fits]
    return np.array([mse(p(X), y) for p in models], dtype=y.dtype), np.array(
        [mse(p(X_val), y_val) for p in models], dtype=y.dtype
    )
