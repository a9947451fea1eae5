"""Every distance of 0 is masked, not only the diagonal, so copies are not merged first."""

import numpy as np
from scipy.spatial.distance import cdist


def agglomerate(X, method):
    combine = {"single": np.min, "complete": np.max, "average": np.mean}[method]
    D = cdist(X, X)
    clusters = {i: [i] for i in range(len(X))}
    merges, heights = [], []
    for t in range(len(X) - 1):
        pairs = [(a, b) for a in clusters for b in clusters if a < b]
        gaps = np.array([combine(D[clusters[a]][:, clusters[b]]) for a, b in pairs])
        best = np.argmin(np.where(gaps == 0, np.inf, gaps))
        a, b = pairs[best]
        clusters[len(X) + t] = clusters.pop(a) + clusters.pop(b)
        merges.append([a, b])
        heights.append(gaps[best])
    return np.array(merges), np.array(heights)
