"""Outliers: scores for how badly each value or row fits in with the others.

x is an (n,) array of floats and X is an (n, d) array of floats with one point in each row. Both may
be in any units. Distance is Euclidean, not squared, and 1 <= k < n. A row is not its own neighbour,
but a copy of it is a neighbour, at distance 0.

You may use NumPy, the standard library, scipy.spatial and your earlier exercises. Leave the
arguments unchanged.

Read docs/clustering/outliers.md first.
"""

import numpy as np


def z_scores(x: np.ndarray) -> np.ndarray:
    """Return (x - mean) / deviation, with its sign. The deviation divides by n, not n - 1.

    If all the values are equal, every score is 0. The mean may be far larger than the deviation.

    >>> z_scores(np.array([0.0, 0.0, 0.0, 0.0, 5.0]))
    array([-0.5, -0.5, -0.5, -0.5,  2. ])
    """
    raise NotImplementedError


def robust_z_scores(x: np.ndarray) -> np.ndarray:
    """Return (x - median) / (1.4826 * MAD), where MAD is the median of |x - median|.

    The median of an even number of values is the mean of the middle two. MAD > 0.

    >>> robust_z_scores(np.array([1.0, 2.0, 12.0])).round(2)
    array([-0.67,  0.  ,  6.74])
    """
    raise NotImplementedError


def knn_distance(X: np.ndarray, k: int) -> np.ndarray:
    """Return the (n,) distances from each row to its k-th nearest other row.

    >>> knn_distance(np.array([[0.0], [1.0], [3.0], [9.0]]), 2)
    array([3., 2., 3., 8.])
    """
    raise NotImplementedError


def local_outlier_factor(X: np.ndarray, k: int) -> np.ndarray:
    """Return the (n,) local outlier factors, from exactly k nearest other rows of each row.

    reach(i, j) = max(distance from i to j, knn_distance of j)
    density(i) = 1 / mean of reach(i, j) over the neighbours j of i
    factor(i) = mean of density(j) over the neighbours j of i, divided by density(i)

    Of rows that tie for the k-th place, take any. No row occurs more than k times.

    >>> local_outlier_factor(np.array([[0.0], [1.0], [5.0]]), 1)
    array([1., 1., 4.])
    """
    raise NotImplementedError
