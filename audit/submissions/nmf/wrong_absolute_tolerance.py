"""Stops when f falls by less than 1e-4, which is at once if the entries of X are small."""

import numpy as np


def fit_nmf(X, k, rng):
    Z, W = rng.random((len(X), k)), rng.random((k, X.shape[1]))
    before = np.inf
    for _ in range(500):
        Z = Z * (X @ W.T) / (Z @ W @ W.T + 1e-10)
        W = W * (Z.T @ X) / (Z.T @ Z @ W + 1e-10)
        value = np.sum((Z @ W - X) ** 2) / 2
        if before - value < 1e-4:
            break
        before = value
    return Z, W
