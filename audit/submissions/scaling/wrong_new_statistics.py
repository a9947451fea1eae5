"""Measures the new rows, not the training rows."""

import numpy as np


def min_max_scale(X, X_new):
    span = X_new.max(axis=0) - X_new.min(axis=0)
    return (X_new - X_new.min(axis=0)) / np.where(span == 0, 1, span)
