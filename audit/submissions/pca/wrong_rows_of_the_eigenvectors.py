"""It takes rows of the matrix of eigenvectors, whose columns are the eigenvectors."""

import numpy as np


def fit_pca(X, k):
    mean = X.mean(axis=0)
    values, vectors = np.linalg.eigh((X - mean).T @ (X - mean))
    return mean, vectors[np.argsort(values)[::-1][:k]]
