"""k-means++: a random start for k-means that spreads the centres out.

X is an (n, d) array of floats, in any units, with one point in each row. Rows may be repeated,
and each copy counts. D(x) is the Euclidean distance from x to the nearest centre chosen so far.
"""

import numpy as np


def _squared_gaps(X: np.ndarray, center: np.ndarray) -> np.ndarray:
    """Subtracting first gives exactly 0 for a copy of the centre. The expanded form may not."""
    differences = X - center
    return np.einsum("ij,ij->i", differences, differences)


def _normalised(weights: np.ndarray) -> np.ndarray:
    total = weights.sum()
    return weights / total if total > 0 else np.full(len(weights), 1 / len(weights))


def seeding_probabilities(X: np.ndarray, centers: np.ndarray) -> np.ndarray:
    """Return the (n,) chances that each row becomes the next centre: D(x)^2 over their sum.

    centers is (m, d), with m >= 1. If every row lies on a centre, each gets the chance 1/n.

    >>> seeding_probabilities(np.array([[0.0], [1.0], [3.0], [9.0]]), np.array([[0.0], [9.0]]))
    array([0. , 0.1, 0.9, 0. ])
    """
    return _normalised(np.min([_squared_gaps(X, center) for center in centers], axis=0))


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
    chosen = [int(rng.integers(len(X)))]
    nearest = np.full(len(X), np.inf)
    for _ in range(k - 1):
        # Only the newest centre can have brought a row closer.
        nearest = np.minimum(nearest, _squared_gaps(X, X[chosen[-1]]))
        chosen.append(rng.choice(len(X), p=_normalised(nearest)))
    return X[chosen]
