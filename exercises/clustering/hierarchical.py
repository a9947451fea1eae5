"""Hierarchical clustering: merge the two closest clusters, again and again, until one is left.

X is an (n, d) array of floats, in any units, with one point in each row, and n >= 2. Distance is
Euclidean, not squared. method is "single", "complete" or "average".

Clusters have numbers. Row i starts alone as cluster i, and merge t, counting from 0, makes the new
cluster n + t. Row t of the (n - 1, 2) integer array `merges` holds the numbers of the two clusters
that merge t joins, in either order.

You may use NumPy, the standard library, scipy.spatial and your earlier exercises. Leave the
arguments unchanged.

Read docs/clustering/hierarchical.md first.
"""

import numpy as np


def linkage_distance(A: np.ndarray, B: np.ndarray, method: str) -> float:
    """Return the distance between two clusters, whose points are the rows of A and of B.

    Of the distances from a row of A to a row of B, "single" takes the smallest, "complete" the
    largest and "average" the mean.

    >>> linkage_distance(np.array([[0.0], [1.0]]), np.array([[5.0]]), "average")
    4.5
    """
    raise NotImplementedError


def agglomerate(X: np.ndarray, method: str) -> tuple[np.ndarray, np.ndarray]:
    """Return (merges, heights). Each merge joins a closest pair of the clusters that then exist.

    heights is (n - 1,), and heights[t] is the linkage distance of the pair that merge t joins.
    Of tied pairs, take any. Rows may be repeated.

    >>> merges, heights = agglomerate(np.array([[0.0], [1.0], [5.0]]), "complete")
    >>> np.sort(merges).tolist(), heights
    ([[0, 1], [2, 3]], array([1., 5.]))
    """
    raise NotImplementedError


def cut(merges: np.ndarray, k: int) -> np.ndarray:
    """Return (n,) integer labels for the k clusters that exist after the first n - k merges.

    1 <= k <= n. Only the grouping matters: the labels may be any k different integers.

    >>> cut(np.array([[0, 2], [1, 3]]), 2)
    array([1, 0, 1])
    """
    raise NotImplementedError
