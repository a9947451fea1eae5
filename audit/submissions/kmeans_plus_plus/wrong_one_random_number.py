"""One uniform number is drawn before the loop and used for every later centre."""

import numpy as np


def kmeans_plus_plus(X, k, rng):
    chosen = [rng.integers(len(X))]
    u = rng.random()
    for _ in range(k - 1):
        d2 = ((X[:, None] - X[chosen]) ** 2).sum(axis=2).min(axis=1)
        total = np.cumsum(d2 if d2.any() else np.ones(len(X)))
        chosen.append(np.searchsorted(total, u * total[-1]))
    return X[chosen]
