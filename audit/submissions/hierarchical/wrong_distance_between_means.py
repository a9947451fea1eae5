"""Average linkage is taken to be the distance between the clusters' means."""

import numpy as np
from scipy.spatial.distance import cdist


def linkage_distance(A, B, method):
    if method == "average":
        return float(np.linalg.norm(A.mean(axis=0) - B.mean(axis=0)))
    return float(cdist(A, B).min() if method == "single" else cdist(A, B).max())
