import numpy as np
from scipy.spatial import KDTree


def core_points(X, eps, min_points):
    return KDTree(X).query_ball_point(X, eps, return_length=True) >= min_points


def dbscan(X, eps, min_points):
    core = core_points(X, eps, min_points)
    pairs = sorted(KDTree(X).query_pairs(eps))
    parent = list(range(len(X)))

    def find(i):
        while parent[i] != i:
            parent[i] = parent[parent[i]]
            i = parent[i]
        return i

    for i, j in pairs:
        if core[i] and core[j]:
            parent[find(i)] = find(j)
    labels = [7 * find(i) + 3 if core[i] else -1 for i in range(len(X))]
    for i, j in pairs:
        if core[i] and not core[j]:
            labels[j] = labels[i]
        elif core[j] and not core[i]:
            labels[i] = labels[j]
    return np.array(labels)
