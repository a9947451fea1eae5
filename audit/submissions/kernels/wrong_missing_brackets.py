"""Divides by 2 and then multiplies by sigma squared."""

import numpy as np


def rbf_kernel(A, B, sigma):
    squared = ((A[:, None] - B[None]) ** 2).sum(axis=2)
    return np.exp(-squared / 2 * sigma**2)
