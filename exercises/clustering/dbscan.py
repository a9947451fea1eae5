"""DBSCAN: clusters are the regions in which rows lie densely, and the rest is noise.

X is an (n, d) array of floats, in any units, with one point in each row. The neighbours of a row
are all the rows at Euclidean distance <= eps from it, itself and any copies included.
eps > 0 and min_points >= 1.

You may use NumPy, the standard library, scipy.spatial, scipy.sparse and your earlier exercises.
Leave the arguments unchanged.

Read docs/clustering/dbscan.md first.
"""

import numpy as np


def core_points(X: np.ndarray, eps: float, min_points: int) -> np.ndarray:
    """Return (n,) booleans: True for each core row, which has at least min_points neighbours.

    >>> core_points(np.array([[0.0], [2.0], [4.0], [9.0]]), 2.0, 3)
    array([False,  True, False, False])
    """
    raise NotImplementedError


def dbscan(X: np.ndarray, eps: float, min_points: int) -> np.ndarray:
    """Return (n,) integer labels: -1 for noise, and a different number >= 0 for each cluster.

    Two core rows share a cluster exactly when a chain of neighbouring core rows joins them. Any
    other row joins the cluster of one of its core neighbours, whichever you like. If it has no
    core neighbour, it is noise. The clusters may be numbered in any order.

    >>> dbscan(np.array([[0.0], [2.0], [4.0], [9.0]]), 2.0, 3)
    array([ 0,  0,  0, -1])
    """
    raise NotImplementedError
