"""Hierarchical clustering: merge the two closest clusters, again and again, until one is left.

X is an (n, d) array of floats, in any units, with one point in each row, and n >= 2. Distance is
Euclidean, not squared. method is "single", "complete" or "average".

Clusters have numbers. Row i starts alone as cluster i, and merge t, counting from 0, makes the new
cluster n + t. Row t of the (n - 1, 2) integer array `merges` holds the numbers of the two clusters
that merge t joins, in either order.
"""

import numpy as np
from scipy.spatial.distance import cdist


def linkage_distance(A: np.ndarray, B: np.ndarray, method: str) -> float:
    """Return the distance between two clusters, whose points are the rows of A and of B.

    Of the distances from a row of A to a row of B, "single" takes the smallest, "complete" the
    largest and "average" the mean.

    >>> linkage_distance(np.array([[0.0], [1.0]]), np.array([[5.0]]), "average")
    4.5
    """
    distances = cdist(A, B)
    if method == "average":
        return float(distances.mean())
    return float(distances.min() if method == "single" else distances.max())


def _to_union(to_a: np.ndarray, to_b: np.ndarray, share_of_a: float, method: str) -> np.ndarray:
    """The distances to a merged cluster, from the distances to its two parts."""
    if method == "average":
        return share_of_a * to_a + (1 - share_of_a) * to_b
    return np.minimum(to_a, to_b) if method == "single" else np.maximum(to_a, to_b)


def agglomerate(X: np.ndarray, method: str) -> tuple[np.ndarray, np.ndarray]:
    """Return (merges, heights). Each merge joins a closest pair of the clusters that then exist.

    heights is (n - 1,), and heights[t] is the linkage distance of the pair that merge t joins.
    Of tied pairs, take any. Rows may be repeated.

    >>> merges, heights = agglomerate(np.array([[0.0], [1.0], [5.0]]), "complete")
    >>> np.sort(merges).tolist(), heights
    ([[0, 1], [2, 3]], array([1., 5.]))
    """
    n, distances = len(X), cdist(X, X)
    np.fill_diagonal(distances, np.inf)
    numbers, sizes, gone = np.arange(n), np.ones(n), np.zeros(n, dtype=bool)
    # Remembering each cluster's nearest saves searching the whole table for every merge.
    nearest, gaps = distances.argmin(axis=1), distances.min(axis=1)
    merges, heights = np.empty((n - 1, 2), dtype=int), np.empty(n - 1)
    for t in range(n - 1):
        a = gaps.argmin()
        b = nearest[a]
        merges[t], heights[t] = (numbers[a], numbers[b]), gaps[a]
        # The union takes the place of a.
        union = _to_union(distances[a], distances[b], sizes[a] / (sizes[a] + sizes[b]), method)
        union[a] = np.inf
        distances[a] = distances[:, a] = union
        numbers[a], sizes[a], gone[b], gaps[b] = n + t, sizes[a] + sizes[b], True, np.inf
        nearest[nearest == b] = a
        for c in np.flatnonzero((nearest == a) & (union > gaps)):
            remaining = np.where(gone, np.inf, distances[c])
            nearest[c], gaps[c] = remaining.argmin(), remaining.min()
    return merges, heights


def cut(merges: np.ndarray, k: int) -> np.ndarray:
    """Return (n,) integer labels for the k clusters that exist after the first n - k merges.

    1 <= k <= n. Only the grouping matters: the labels may be any k different integers.

    >>> cut(np.array([[0, 2], [1, 3]]), 2)
    array([1, 0, 1])
    """
    n = len(merges) + 1
    owner = np.arange(2 * n - 1)
    # Going backwards, a cluster knows its final owner before it hands that down to its parts.
    for t in reversed(range(n - k)):
        owner[merges[t]] = owner[n + t]
    return np.unique(owner[:n], return_inverse=True)[1]
