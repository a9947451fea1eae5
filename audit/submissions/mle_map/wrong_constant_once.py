"""Adds the normalising constant once instead of once for each example."""

import numpy as np


def gaussian_nll(w, X, y, sigma):
    return np.sum((X @ w - y) ** 2) / (2 * sigma**2) + np.log(sigma * np.sqrt(2 * np.pi))
