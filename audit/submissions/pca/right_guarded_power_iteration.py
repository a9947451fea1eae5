"""Power iteration with deflation, and 1e-12 added to each norm."""

import numpy as np


def fit_pca(X, k):
    m = X.mean(0)
    C = np.cov(X.T)
    W = []
    rng = np.random.default_rng(0)
    for _ in range(k):
        v = rng.normal(size=len(m))
        for _ in range(300):
            v = C @ v
            v /= np.linalg.norm(v) + 1e-12
        W.append(v)
        C = C - (v @ C @ v) * np.outer(v, v)
    return m, np.array(W)


def project(X, mean, W):
    return (X - mean) @ W.T


def variance_remaining(X, mean, W):
    C = X - mean
    return np.sum((C @ W.T @ W - C) ** 2) / np.sum(C**2)
