"""Every distance of 0 is dropped, not only that from a row to itself."""

import numpy as np
from scipy.spatial.distance import cdist


def knn_distance(X, k):
    D = cdist(X, X)
    D[D == 0] = np.inf
    return np.sort(D, axis=1)[:, k - 1]
