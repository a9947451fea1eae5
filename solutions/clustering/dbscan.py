"""DBSCAN: clusters are the regions in which rows lie densely, and the rest is noise.

X is an (n, d) array of floats, in any units, with one point in each row. The neighbours of a row
are all the rows at Euclidean distance <= eps from it, itself and any copies included.
eps > 0 and min_points >= 1.
"""

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree


def _neighbour_pairs(X: np.ndarray, eps: float) -> np.ndarray:
    """Each pair i < j of neighbours, one to a row. A tree finds them without all n^2 distances."""
    return KDTree(X).query_pairs(eps, output_type="ndarray")


def _is_core(pairs: np.ndarray, n: int, min_points: int) -> np.ndarray:
    return 1 + np.bincount(pairs.ravel(), minlength=n) >= min_points


def core_points(X: np.ndarray, eps: float, min_points: int) -> np.ndarray:
    """Return (n,) booleans: True for each core row, which has at least min_points neighbours.

    >>> core_points(np.array([[0.0], [2.0], [4.0], [9.0]]), 2.0, 3)
    array([False,  True, False, False])
    """
    return _is_core(_neighbour_pairs(X, eps), len(X), min_points)


def dbscan(X: np.ndarray, eps: float, min_points: int) -> np.ndarray:
    """Return (n,) integer labels: -1 for noise, and a different number >= 0 for each cluster.

    Two core rows share a cluster exactly when a chain of neighbouring core rows joins them. Any
    other row joins the cluster of one of its core neighbours, whichever you like. If it has no
    core neighbour, it is noise. The clusters may be numbered in any order.

    >>> dbscan(np.array([[0.0], [2.0], [4.0], [9.0]]), 2.0, 3)
    array([ 0,  0,  0, -1])
    """
    n, pairs = len(X), _neighbour_pairs(X, eps)
    core = _is_core(pairs, n, min_points)
    first, second = pairs.T
    links = core[first] & core[second]
    graph = coo_array((np.ones(links.sum()), (first[links], second[links])), shape=(n, n))
    _, component = connected_components(graph, directed=False)
    labels = np.full(n, -1)
    labels[core] = np.unique(component[core], return_inverse=True)[1]
    for row, neighbour in [(first, second), (second, first)]:
        border = ~core[row] & core[neighbour]
        labels[row[border]] = labels[neighbour[border]]
    return labels
