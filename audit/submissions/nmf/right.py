import numpy as np


def nmf_objective(Z, W, X):
    value = sum(float(np.sum((z @ W - x) ** 2)) for z, x in zip(Z, X, strict=True)) / 2
    return value, (Z @ (W @ W.T) - X @ W.T, (Z.T @ Z) @ W - Z.T @ X)


def update_factors(Z, W, X):
    W = W * (Z.T @ X) / np.maximum(Z.T @ Z @ W, 1e-30)
    return Z * (X @ W.T) / np.maximum(Z @ W @ W.T, 1e-30), W


def sweep(Z, W, X):
    gram, target = W @ W.T, X @ W.T
    for c in range(len(W)):
        Z[:, c] = np.maximum(Z[:, c] + (target[:, c] - Z @ gram[:, c]) / gram[c, c], 1e-9)


def fit_nmf(X, k, rng):
    top = X.max()
    X = X / top
    size = np.sqrt(X.mean() / k)
    W = size * rng.exponential(size=(k, X.shape[1]))
    Z = size * rng.exponential(size=(len(X), k))
    for _ in range(5):
        Z, W = update_factors(Z, W, X)
    for _ in range(150):
        sweep(W.T, Z.T, X.T)
        sweep(Z, W, X)
    return Z * top, W
