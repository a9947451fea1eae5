import math
import statistics

import numpy as np
from scipy.spatial.distance import cdist


def linkage_distance(A, B, method):
    combine = {"single": min, "complete": max, "average": statistics.fmean}[method]
    return combine([math.dist(a, b) for a in A for b in B])


def agglomerate(X, method):
    n = len(X)
    D = cdist(X, X)
    np.fill_diagonal(D, np.inf)
    names, sizes = list(range(n)), [1] * n
    merges, heights = [], []
    for t in range(n - 1):
        i, j = np.argwhere(D.min() == D)[-1]
        merges.append((names[i], names[j]))
        heights.append(D[i, j])
        if method == "average":
            row = (sizes[i] * D[i] + sizes[j] * D[j]) / (sizes[i] + sizes[j])
        else:
            row = (np.minimum if method == "single" else np.maximum)(D[i], D[j])
        D[i] = D[:, i] = row
        D[j] = D[:, j] = D[i, i] = np.inf
        names[i], sizes[i] = n + t, sizes[i] + sizes[j]
    return np.array(merges), np.array(heights)


def cut(merges, k):
    n = len(merges) + 1
    top = list(range(2 * n - 1))
    for t in reversed(range(n - k)):
        for child in merges[t]:
            top[child] = top[n + t]
    return -np.array(top[:n])
