"""A cluster that is once empty is left out of all later rounds."""

import numpy as np


def assign(X, centers):
    return ((X**2).sum(1)[:, None] - 2 * X @ centers.T + (centers**2).sum(1)).argmin(axis=1)


def update(X, labels, centers):
    sums = np.zeros_like(centers)
    np.add.at(sums, labels, X)
    counts = np.bincount(labels, minlength=len(centers))[:, None]
    return np.where(counts > 0, sums / (counts + 1e-12), centers)


def kmeans(X, centers, max_iter):
    live = np.arange(len(centers))
    for _ in range(max_iter):
        labels = live[assign(X, centers[live])]
        live = np.unique(labels)
        new = update(X, labels, centers)
        if np.allclose(new, centers):
            break
        centers = new
    return centers, assign(X, centers)
