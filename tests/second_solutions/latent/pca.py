import numpy as np


def fit_pca(X, k):
    # Power iteration, one direction at a time.
    mean = sum(X) / len(X)
    rest = X - mean
    rng = np.random.default_rng(1)
    W = []
    for _ in range(k):
        w = rng.normal(size=X.shape[1])
        for _ in range(100):
            w = rest.T @ (rest @ w)
            w = w / np.sqrt(w @ w)
        W.append(-w)
        rest = rest - np.outer(rest @ w, w)
    return mean, W


def project(X, mean, W):
    return [[sum((row - mean) * w) for w in W] for row in X]


def variance_remaining(X, mean, W):
    missed = total = 0
    for row, z in zip(X, project(X, mean, W), strict=True):
        rebuilt = mean + sum(z[c] * W[c] for c in range(len(W)))
        missed += sum((row - rebuilt) ** 2)
        total += sum((row - mean) ** 2)
    return missed / total
