"""Nearest neighbours: predict from the training examples that lie closest.

X is an (n, d) array of floats with one training example in each row, y is (n,), and X_new is the
(m, d) array of rows to predict. Distance is Euclidean, on the columns as they are given and in
any units. 1 <= k <= n. Where distances or votes tie, any of the tied choices is right.
"""

import numpy as np


def squared_distances(A: np.ndarray, B: np.ndarray) -> np.ndarray:
    """Return the (n, m) array whose entry [i, j] is ||A[i] - B[j]||^2.

    A is (n, d) and B is (m, d). No entry may be negative, even by a rounding error. The expanded
    form ||a||^2 - 2 a.b + ||b||^2, clipped at 0, is accurate enough.

    >>> squared_distances(np.array([[0.0, 0.0]]), np.array([[3.0, 4.0], [1.0, 0.0]]))
    array([[25.,  1.]])
    """
    expanded = (A**2).sum(axis=1)[:, None] - 2 * A @ B.T + (B**2).sum(axis=1)
    return np.maximum(expanded, 0)


def _nearest(X: np.ndarray, X_new: np.ndarray, k: int) -> np.ndarray:
    """The (m, k) indices of the k nearest rows of X, in no particular order."""
    nearest = []
    # In blocks, because all m * n distances at once could fill the memory.
    for block in np.array_split(X_new, len(X_new) // 100 + 1):
        order = np.argpartition(squared_distances(block, X), k - 1, axis=1)
        nearest.extend(order[:, :k].tolist())
    return np.array(nearest)


def knn_classify(X: np.ndarray, y: np.ndarray, X_new: np.ndarray, k: int) -> np.ndarray:
    """For each row of X_new, return a most common label among its k nearest rows of X.

    The labels are any integers: they may be negative and need not be consecutive.
    The result is (m,).

    >>> X = np.array([[0.0], [1.0], [2.0], [9.0]])
    >>> knn_classify(X, np.array([7, -1, -1, 7]), np.array([[0.0]]), 3)
    array([-1])
    """
    classes = np.unique(y)
    votes = (y[_nearest(X, X_new, k), None] == classes).sum(axis=1)
    return classes[votes.argmax(axis=1)]


def knn_regress(X: np.ndarray, y: np.ndarray, X_new: np.ndarray, k: int) -> np.ndarray:
    """For each row of X_new, return the mean of y over exactly k nearest rows of X.

    y holds floats. The result is (m,).

    >>> X = np.array([[0.0], [1.0], [9.0]])
    >>> knn_regress(X, np.array([2.0, 5.0, 50.0]), np.array([[0.0]]), 2)
    array([3.5])
    """
    return y[_nearest(X, X_new, k)].mean(axis=1)
