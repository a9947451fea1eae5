"""Distances are measured from the latest centre alone."""

import numpy as np


def kmeans_plus_plus(X, k, rng):
    centers = [X[rng.integers(len(X))]]
    for _ in range(k - 1):
        d2 = np.sum((X - centers[-1]) ** 2, axis=1)
        centers.append(X[rng.choice(len(X), p=d2 / d2.sum() if d2.any() else None)])
    return np.array(centers)
