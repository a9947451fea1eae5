"""It stops when the centres are only close to the old ones."""

import numpy as np


def update(X, labels, centers):
    new = centers.copy()
    for c in range(len(centers)):
        if np.any(labels == c):
            new[c] = X[labels == c].mean(axis=0)
    return new


def assign(X, centers):
    d = (X**2).sum(1)[:, None] - 2 * X @ centers.T + (centers**2).sum(1)
    return d.argmin(1)


def kmeans(X, centers, max_iter):
    for _ in range(max_iter):
        labels = assign(X, centers)
        new = update(X, labels, centers)
        if np.allclose(new, centers):
            break
        centers = new
    return centers, assign(X, centers)
