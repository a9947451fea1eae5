"""The old labels start as zeros, so it stops at once if the first centre is nearest to all rows."""

import numpy as np


def kmeans(X, centers, max_iter):
    centers, old = centers.copy(), np.zeros(len(X), dtype=int)
    for _ in range(max_iter):
        labels = np.linalg.norm(X[:, None] - centers, axis=2).argmin(axis=1)
        if np.array_equal(labels, old):
            break
        old = labels
        for j in set(labels):
            centers[j] = X[labels == j].mean(axis=0)
    return centers, np.linalg.norm(X[:, None] - centers, axis=2).argmin(axis=1)
