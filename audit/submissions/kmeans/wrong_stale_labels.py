"""The labels are those from before the last update."""

import numpy as np


def kmeans(X, centers, max_iter):
    centers = centers.copy()
    for _ in range(max_iter):
        labels = np.linalg.norm(X[:, None] - centers, axis=2).argmin(axis=1)
        for j in set(labels):
            centers[j] = X[labels == j].mean(axis=0)
    return centers, labels
