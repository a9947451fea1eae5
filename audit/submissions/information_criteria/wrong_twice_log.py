"""Replaces only the k of 2k, and so charges 2 * k * log(n)."""

import numpy as np


def bic(rss, n, k, variance=None):
    fit = n * np.log(rss / n) if variance is None else rss / variance
    return fit + 2 * k * np.log(n)
