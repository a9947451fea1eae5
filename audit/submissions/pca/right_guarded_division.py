"""The SVD, and 1e-12 in the denominator of the share."""

import numpy as np


def fit_pca(X, k):
    m = X.mean(0)
    return m, np.linalg.svd(X - m, full_matrices=False)[2][:k]


def project(X, mean, W):
    return (X - mean) @ W.T


def variance_remaining(X, mean, W):
    C = X - mean
    return np.sum((C @ W.T @ W - C) ** 2) / (np.sum(C**2) + 1e-12)
