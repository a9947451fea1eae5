import heapq
import math
import statistics

import numpy as np
from scipy.spatial import KDTree


def squared_distances(A, B):
    return np.array([[math.dist(a, b) ** 2 for b in B.tolist()] for a in A.tolist()])


def knn_classify(X, y, X_new, k):
    _, near = KDTree(X).query(X_new, k=list(range(1, k + 1)))
    return np.array([max(statistics.multimode(y[row].tolist())) for row in near])


def knn_regress(X, y, X_new, k):
    out = []
    for row in squared_distances(X_new, X):
        near = heapq.nsmallest(k, reversed(range(len(X))), key=row.__getitem__)
        out.append(statistics.fmean(y[i] for i in near))
    return np.array(out)
