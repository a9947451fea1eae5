"""One-vs-all: a classifier for k classes, made from k classifiers for two.

X is an (n, d) array with one example in each row, and y is (n,) and holds integers from 0 to
k - 1, where k >= 2. A class may be absent from y.

You may use NumPy, the standard library and your earlier exercises. Leave the arguments unchanged.

Read docs/classification/one_vs_all.md first.
"""

from collections.abc import Callable

import numpy as np

Score = Callable[[np.ndarray], np.ndarray]
Fit = Callable[[np.ndarray, np.ndarray], Score]


def binary_labels(y: np.ndarray, k: int) -> np.ndarray:
    """Return an (n, k) array whose column c is +1 where y is c and -1 everywhere else.

    >>> binary_labels(np.array([2, 0]), 3)
    array([[-1., -1.,  1.],
           [ 1., -1., -1.]])
    """
    raise NotImplementedError


def fit_one_vs_all(fit: Fit, X: np.ndarray, y: np.ndarray, k: int) -> Score:
    """Return a function that maps (m, d) rows to (m, k) scores, with column c for class c.

    fit(X, labels) takes (n,) labels of -1 and +1. It returns a function that maps (m, d) rows to
    (m,) scores, which are higher where +1 is more likely. Call fit once for each of the k classes,
    on all the rows, before you return. Pass the scores on as they are.

    >>> def fit(X, labels):
    ...     return lambda X_new: X_new @ (X.T @ labels)
    >>> score = fit_one_vs_all(fit, np.array([[1.0], [2.0], [4.0]]), np.array([0, 1, 2]), 3)
    >>> score(np.array([[1.0]]))
    array([[-5., -3.,  1.]])
    """
    raise NotImplementedError


def predict_classes(scores: np.ndarray) -> np.ndarray:
    """Return the (m,) classes with the highest score in each row of the (m, k) scores.

    The scores are any finite numbers, and may all be negative. Of tied classes, any will do.

    >>> predict_classes(np.array([[0.5, 2.0, -3.0], [-1.0, -4.0, -2.0]]))
    array([1, 0])
    """
    raise NotImplementedError
