"""Penalises the norms of the factors, and not their squares, in the value."""

import numpy as np


def l2_pca_objective(Z, W, X, lam_z, lam_w):
    R = Z @ W - X
    value = (np.sum(R**2) + lam_z * np.linalg.norm(Z) + lam_w * np.linalg.norm(W)) / 2
    return value, (R @ W.T + lam_z * Z, Z.T @ R + lam_w * W)
