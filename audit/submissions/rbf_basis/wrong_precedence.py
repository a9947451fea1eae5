"""Multiplies by sigma^2 instead of dividing, for want of brackets."""

import numpy as np


def rbf_features(X, centers, sigma):
    return np.exp(-((X[:, None] - centers) ** 2).sum(axis=2) / 2 * sigma**2)
