import numpy as np


def polynomial_kernel(A, B, degree):
    base = np.c_[A, np.ones(len(A))] @ np.c_[B, np.ones(len(B))].T
    return np.prod([base] * degree, axis=0)


def quadratic_features(A):
    return np.array([np.kron([*a, 1.0], [-1.0, *-a]) for a in A])


def rbf_kernel(A, B, sigma):
    K = np.ones((len(A), len(B)))
    for a, b in zip(A.T / sigma, B.T / sigma, strict=True):
        K *= np.exp(-(np.subtract.outer(a, b) ** 2) / 2)
    return K


def fit_kernel_ridge(K, y, lam):
    values, vectors = np.linalg.eigh(K)
    return vectors @ (y @ vectors / (np.maximum(values, 0) + lam))


def predict_kernel_ridge(kernel, X, u, X_new):
    return np.array([u @ kernel(X, row[None])[:, 0] for row in X_new])
