"""Reweights by 1 / max(|R|, delta), which minimises the Huber loss and not f."""

import numpy as np


def solve(W, X, weights):
    A = np.einsum("aj,ij,bj->iab", W, weights, W)
    return np.linalg.solve(A, ((weights * X) @ W.T)[:, :, None])[:, :, 0]


def fit_robust_pca(X, k, delta, rng):
    Z, W = 0.1 * rng.normal(size=(len(X), k)), rng.normal(size=(k, X.shape[1]))
    for _ in range(200):
        Z = solve(W, X, 1 / np.maximum(np.abs(Z @ W - X), delta))
        W = solve(Z.T, X.T, 1 / np.maximum(np.abs(Z @ W - X), delta).T).T
    return Z, W
