import math

import numpy as np


def polynomial_kernel(A, B, degree):
    return [[(1 + sum(a * b)) ** degree for b in B] for a in A]


def quadratic_features(A):
    # Both orders of each pair get a column, so the pairs need no factor.
    rows = []
    for a in A:
        pairs = [first * second for first in a for second in a]
        rows.append([*pairs, *(math.sqrt(2) * a), 1])
    return rows


def rbf_kernel(A, B, sigma):
    K = np.zeros((len(A), len(B)))
    for i in range(len(A)):
        for j in range(len(B)):
            K[i, j] = math.exp(-0.5 * (math.dist(A[i], B[j]) / sigma) ** 2)
    return K


def fit_kernel_ridge(K, y, lam):
    values, vectors = np.linalg.eigh(K)
    u = np.zeros(len(y))
    for value, vector in zip(values, vectors.T, strict=True):
        u += vector.dot(y) / (value + lam) * vector
    return u


def predict_kernel_ridge(kernel, X, u, X_new):
    return [u.dot(kernel(X, row[None])[:, 0]) for row in X_new]
