"""Each neighbour is looked up by its distance, so one of two tied rows is counted twice."""

import numpy as np


def knn_regress(X, y, X_new, k):
    out = []
    for x in X_new:
        distances = ((X - x) ** 2).sum(axis=1).tolist()
        out.append(np.mean([y[distances.index(d)] for d in sorted(distances)[:k]]))
    return np.array(out)
