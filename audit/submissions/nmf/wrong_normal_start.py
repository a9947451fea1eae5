"""Starts from normal draws, half of which are negative."""


def fit_nmf(X, k, rng):
    Z, W = rng.normal(size=(len(X), k)), rng.normal(size=(k, X.shape[1]))
    for _ in range(500):
        Z = Z * (X @ W.T) / (Z @ W @ W.T + 1e-10)
        W = W * (Z.T @ X) / (Z.T @ Z @ W + 1e-10)
    return Z, W
