"""k-means++: a random start for k-means that spreads the centres out.

X is an (n, d) array of floats, in any units, with one point in each row. Rows may be repeated,
and each copy counts. D(x) is the Euclidean distance from x to the nearest centre chosen so far.

You may use NumPy, the standard library, scipy.spatial and your earlier exercises. Leave the
arguments unchanged.

Read docs/clustering/kmeans_plus_plus.md first.
"""

import numpy as np


def seeding_probabilities(X: np.ndarray, centers: np.ndarray) -> np.ndarray:
    """Return the (n,) chances that each row becomes the next centre: D(x)^2 over their sum.

    centers is (m, d), with m >= 1. If every row lies on a centre, each gets the chance 1/n.

    >>> seeding_probabilities(np.array([[0.0], [1.0], [3.0], [9.0]]), np.array([[0.0], [9.0]]))
    array([0. , 0.1, 0.9, 0. ])
    """
    raise NotImplementedError


def kmeans_plus_plus(X: np.ndarray, k: int, rng: np.random.Generator) -> np.ndarray:
    """Return k rows of X as a (k, d) array of centres, in the order in which you chose them.

    The first is a uniformly random row. Each later one is a single draw from the seeding
    probabilities, given all the centres before it. Draw from rng in any way you like.
    1 <= k <= n, but X may have fewer than k different rows.

    >>> X = np.array([[0.0], [0.0], [0.0], [5.0]])
    >>> np.sort(kmeans_plus_plus(X, 2, np.random.default_rng(0)), axis=0)
    array([[0.],
           [5.]])
    """
    raise NotImplementedError
