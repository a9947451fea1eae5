"""The reach uses the k-th distance of i, not of j."""

import numpy as np
from scipy.spatial.distance import cdist


def local_outlier_factor(X, k):
    D = cdist(X, X)
    np.fill_diagonal(D, np.inf)
    neighbours = np.argsort(D, axis=1)[:, :k]
    distances = np.take_along_axis(D, neighbours, axis=1)
    density = 1 / np.maximum(distances, distances[:, -1:]).mean(axis=1)
    return density[neighbours].mean(axis=1) / density
