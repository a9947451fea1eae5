"""The cluster numbers start again after 127."""

import numpy as np
from scipy.spatial.distance import cdist


def core_points(X, eps, min_points):
    D = np.linalg.norm(X[:, None] - X, axis=2)
    return (D <= eps).sum(1) >= min_points


def dbscan(X, eps, min_points):
    N = cdist(X, X) <= eps
    core = core_points(X, eps, min_points)
    labels = np.full(len(X), -1, np.int8)
    c = 0
    for i in range(len(X)):
        if labels[i] != -1 or not core[i]:
            continue
        labels[i] = c % 128
        stack = [i]
        while stack:
            p = stack.pop()
            for q in np.flatnonzero(N[p]):
                if labels[q] == -1:
                    labels[q] = c % 128
                    if core[q]:
                        stack.append(q)
        c += 1
    return labels
