"""It centres after multiplying, which loses the spread of data far from the origin."""

import numpy as np


def fit_pca(X, k):
    mean = X.mean(axis=0)
    vals, vecs = np.linalg.eigh(X.T @ X / len(X) - np.outer(mean, mean))
    order = np.argsort(vals)[::-1][:k]
    return mean, vecs[:, order].T
