"""A border row copies the label of its nearest labelled row, which may not be a core row."""

import numpy as np
from scipy.sparse.csgraph import connected_components
from scipy.spatial.distance import cdist


def dbscan(X, eps, min_points):
    D = cdist(X, X)
    near = eps >= D
    core = near.sum(axis=1) >= min_points
    labels = np.full(len(X), -1)
    if core.any():
        labels[core] = connected_components(near[core][:, core])[1]
    for i in np.flatnonzero(~core & near[:, core].any(axis=1)):
        labels[i] = labels[np.argmin(np.where(labels >= 0, D[i], np.inf))]
    return labels
