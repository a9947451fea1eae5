"""Centres beyond a squared distance of 1e9 are never found."""

import numpy as np
from scipy.spatial.distance import cdist


def assign(X, centers):
    d = cdist(X, centers, "sqeuclidean")
    return np.where(d.min(1) < 1e9, d.argmin(1), 0)
