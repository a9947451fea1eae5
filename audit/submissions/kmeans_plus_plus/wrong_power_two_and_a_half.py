"""The draws follow the distance to the power 2.5."""

import numpy as np


def seeding_probabilities(X, centers):
    d = np.min(np.linalg.norm(X[:, None] - centers, axis=2), axis=1) ** 2
    if d.sum() == 0:
        return np.ones(len(X)) / len(X)
    return d / d.sum()


def kmeans_plus_plus(X, k, rng):
    c = [X[rng.integers(len(X))]]
    for _ in range(k - 1):
        p = seeding_probabilities(X, np.array(c))
        p = p**1.25
        p /= p.sum()
        c.append(X[rng.choice(len(X), p=p)])
    return np.array(c)
