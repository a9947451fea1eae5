"""Soft-thresholds the least-squares factor, which solves the lasso only for orthonormal rows."""

import numpy as np


def soft(A, t):
    return np.sign(A) * np.maximum(np.abs(A) - t, 0)


def fit_l1_pca(X, k, lam_z, lam_w, rng):
    W = rng.normal(size=(k, X.shape[1]))
    for _ in range(200):
        Z = soft(X @ np.linalg.pinv(W), lam_z)
        W = soft(np.linalg.pinv(Z) @ X, lam_w)
    return Z, W
