"""Bisects to a fixed width of 1e-10, too coarse for z in small units."""

import numpy as np


def prox_linf(z, t):
    if np.abs(z).sum() <= t:
        return np.zeros_like(z)
    low, high = 0.0, np.abs(z).max()
    for _ in range(200):
        if high - low < 1e-10:
            break
        middle = (low + high) / 2
        if np.maximum(np.abs(z) - middle, 0).sum() > t:
            low = middle
        else:
            high = middle
    return np.clip(z, -high, high)
