"""k-means: Lloyd's algorithm for grouping rows around k centres.

X is an (n, d) array of floats with one point in each row, and centers is a (k, d) array of
floats. Distance is Euclidean, and may be huge. A label is the index of a row of centers.

You may use NumPy, the standard library, scipy.spatial and your earlier exercises. Leave the
arguments unchanged.

Read docs/clustering/kmeans.md first.
"""

import numpy as np


def assign(X: np.ndarray, centers: np.ndarray) -> np.ndarray:
    """Return the (n,) labels: for each row, the index of a nearest centre. Ties may go either way.

    >>> assign(np.array([[0.0], [4.0], [9.0]]), np.array([[10.0], [1.0]]))
    array([1, 1, 0])
    """
    raise NotImplementedError


def update(X: np.ndarray, labels: np.ndarray, centers: np.ndarray) -> np.ndarray:
    """Return new (k, d) centres: each is the mean of the rows that carry its label.

    A centre whose cluster is empty stays where it is. labels is an (n,) array of integers.

    >>> update(np.array([[0.0], [3.0]]), np.array([1, 1]), np.array([[10.0], [1.0]]))
    array([[10. ],
           [ 1.5]])
    """
    raise NotImplementedError


def kmeans(X: np.ndarray, centers: np.ndarray, max_iter: int) -> tuple[np.ndarray, np.ndarray]:
    """Run Lloyd's algorithm from the given centres, and return (centers, labels).

    One round assigns the rows and then updates the centres. Stop after max_iter >= 1 rounds, or
    sooner if a round changes nothing. Keep the centres in their order. The labels belong to the
    centres that you return: each row carries the index of a nearest one.

    >>> X = np.array([[0.0], [2.0], [10.0]])
    >>> centers, labels = kmeans(X, np.array([[0.0], [3.0]]), 1)
    >>> centers.ravel(), labels
    (array([0., 6.]), array([0, 0, 1]))
    """
    raise NotImplementedError
