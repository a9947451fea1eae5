"""Squeezes the result, so one new row gives a number instead of a (1,) array."""

import numpy as np


def predict_rbf(X, w, X_new, sigma):
    Z = np.exp(-((X_new[:, None] - X) ** 2).sum(axis=2) / (2 * sigma**2))
    return (Z @ w[:, None]).squeeze()
