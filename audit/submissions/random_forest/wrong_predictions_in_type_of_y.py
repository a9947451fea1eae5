"""The predictions take the type of y."""

import numpy as np


def sample_features(d, k, rng):
    return rng.choice(d, k, replace=False)


def fit_random_tree(best_split, X, y, k, depth, rng):
    def grow(X, y, depth):
        if depth == 0 or len(y) < 2 or np.all(y == y[0]):
            return y.mean()
        s = best_split(X, y, sample_features(X.shape[1], k, rng))
        if s is None:
            return y.mean()
        j, t = s
        L = X[:, j] <= t
        return j, t, grow(X[L], y[L], depth - 1), grow(X[~L], y[~L], depth - 1)

    root = grow(X, y, depth)

    def one(x):
        n = root
        while isinstance(n, tuple):
            n = n[2] if x[n[0]] <= n[1] else n[3]
        return n

    return lambda Z: np.array([one(x) for x in Z], dtype=y.dtype)
