import math

import numpy as np


def assign(X, centers):
    table = centers.tolist()
    last_first = range(len(table) - 1, -1, -1)
    return np.array([min(last_first, key=lambda j: math.dist(x, table[j])) for x in X.tolist()])


def update(X, labels, centers):
    moved, seen = centers.copy(), [0] * len(centers)
    for x, j in zip(X, labels, strict=True):
        seen[j] += 1
        moved[j] = x if seen[j] == 1 else moved[j] + (x - moved[j]) / seen[j]
    return moved


def kmeans(X, centers, max_iter):
    labels = assign(X, centers)
    while max_iter:
        centers, before = update(X, labels, centers), labels
        labels = assign(X, centers)
        max_iter = 0 if list(labels) == list(before) else max_iter - 1
    return centers, labels
