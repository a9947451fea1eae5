"""Principal component analysis: the k directions that keep the most variance.

X is an (n, d) array of floats with one example in each row. A model is a (d,) mean and a (k, d)
array W whose rows are orthonormal: each has length 1 and is perpendicular to the others.
"""

import numpy as np


def fit_pca(X: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
    """Return (mean, W): the column means, and the first k principal directions as rows of W.

    W is real, and its rows go by falling variance. Centre the columns but do not rescale them.
    Either sign of a row is right, and where variances tie so is any orthonormal choice.
    d >= 2, and d may exceed n. 1 <= k <= the rank of the centred X.

    >>> mean, W = fit_pca(np.array([[1.0, 1.0], [4.0, 5.0], [7.0, 9.0]]), 1)
    >>> mean, abs(W)
    (array([4., 5.]), array([[0.6, 0.8]]))
    """
    mean = X.mean(axis=0)
    _, _, directions = np.linalg.svd(X - mean, full_matrices=False)
    return mean, directions[:k]


def project(X: np.ndarray, mean: np.ndarray, W: np.ndarray) -> np.ndarray:
    """Return the (n, k) coordinates Z = (X - mean) W^T.

    X is any rows, not only those that the model was fitted to.

    >>> project(np.array([[7.0, 9.0]]), np.array([4.0, 5.0]), np.array([[0.6, 0.8]]))
    array([[5.]])
    """
    return (X - mean) @ W.T


def variance_remaining(X: np.ndarray, mean: np.ndarray, W: np.ndarray) -> float:
    """Return the share that the model misses: ||ZW - Xc||^2 / ||Xc||^2, where Xc = X - mean.

    Z is the projection, and ||.||^2 is the sum of the squares of all entries. X is any rows, as
    long as Xc is not all zero. W need not hold the principal directions of X.

    >>> variance_remaining(np.array([[3.0, 4.0]]), np.zeros(2), np.array([[1.0, 0.0]]))
    0.64
    """
    centred = X - mean
    missed = project(X, mean, W) @ W - centred
    return float((missed**2).sum() / (centred**2).sum())
