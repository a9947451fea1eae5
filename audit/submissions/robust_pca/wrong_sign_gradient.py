"""Uses the gradient of the absolute error, not that of its smoothed version."""

import numpy as np


def robust_pca_objective(Z, W, X, delta):
    R = Z @ W - X
    return np.sqrt(R**2 + delta**2).sum(), (np.sign(R) @ W.T, Z.T @ np.sign(R))
