import numpy as np


def rbf_features(X, centers, sigma):
    Z = np.ones((len(X), len(centers)))
    for a, b in zip(X.T / sigma, centers.T / sigma, strict=True):
        Z *= np.exp(-0.5 * np.subtract.outer(a, b) ** 2)
    return Z


def fit_rbf(X, y, sigma, lam):
    values, vectors = np.linalg.eigh(rbf_features(X, X, sigma))
    return vectors @ (values / (values**2 + lam) * (y @ vectors))


def predict_rbf(X, w, X_new, sigma):
    total = np.zeros(len(X_new))
    for center, height in zip(X, w, strict=True):
        total += height * rbf_features(center[None], X_new, sigma)[0]
    return total
