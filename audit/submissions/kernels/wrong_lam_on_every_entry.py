"""lam is added to every entry of K, not to its diagonal."""

import numpy as np


def fit_kernel_ridge(K, y, lam):
    return np.linalg.solve(K + lam, y)
