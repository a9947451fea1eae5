"""A border row that is visited before its cluster stays noise."""

import numpy as np


def dbscan(X, eps, min_points):
    labels = np.full(len(X), -1)
    visited = set()

    def region(i):
        return list(np.flatnonzero(np.linalg.norm(X - X[i], axis=1) <= eps))

    cluster = 0
    for i in range(len(X)):
        if i in visited:
            continue
        visited.add(i)
        queue = region(i)
        if len(queue) < min_points:
            continue
        labels[i] = cluster
        while queue:
            j = queue.pop()
            if j not in visited:
                visited.add(j)
                labels[j] = cluster
                if len(region(j)) >= min_points:
                    queue += region(j)
        cluster += 1
    return labels
