"""Calls a column constant when its extremes are merely close."""

import numpy as np


def standardize(X, X_new):
    constant = np.isclose(X.min(axis=0), X.max(axis=0), atol=0)
    return (X_new - X.mean(axis=0)) / np.where(constant, 1, X.std(axis=0))
