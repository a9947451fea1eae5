"""Rows inside the margin, or on the wrong side, are left out."""

import numpy as np


def support_vectors(w, X, y, tolerance):
    return np.where(np.abs(y * (X @ w) - 1) <= tolerance)[0]
