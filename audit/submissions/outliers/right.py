import math
import statistics

import numpy as np
from scipy.spatial import KDTree


def z_scores(x):
    values = x.tolist()
    mean, deviation = statistics.mean(values), statistics.pstdev(values)
    return np.array([(v - mean) / deviation if deviation else 0.0 for v in values])


def robust_z_scores(x):
    centre = statistics.median(x)
    return (x - centre) / statistics.median(abs(v - centre) for v in x) / 1.4826


def knn_distance(X, k):
    return KDTree(X).query(X, [k + 1])[0][:, 0]


def local_outlier_factor(X, k):
    rows = X.tolist()
    nearest = [
        sorted((math.dist(a, b), -j) for j, b in enumerate(rows) if j != i)[:k]
        for i, a in enumerate(rows)
    ]
    reach = [sum(max(r, nearest[-j][-1][0]) for r, j in row) for row in nearest]
    return np.array(
        [sum(reach[i] / reach[-j] for _, j in row) / k for i, row in enumerate(nearest)]
    )
