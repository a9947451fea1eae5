"""Least squares: the linear model whose squared errors have the smallest sum.

X is an (n, d) array with one example in each row, y is (n,) and w is (d,). The prediction is
X @ w. There is no intercept unless the caller has put a column of ones in X.

You may use NumPy, the standard library, scipy.linalg and your earlier exercises. Leave the
arguments unchanged.

Read docs/regression/least_squares.md first.
"""

import numpy as np


def add_bias(X: np.ndarray) -> np.ndarray:
    """Return an (n, d + 1) array: a column of ones, followed by the columns of X.

    The new column is always added, whatever X holds.

    >>> add_bias(np.array([[2.0, 3.0], [4.0, 5.0]]))
    array([[1., 2., 3.],
           [1., 4., 5.]])
    """
    raise NotImplementedError


def least_squares_objective(
    w: np.ndarray, X: np.ndarray, y: np.ndarray
) -> tuple[float, np.ndarray]:
    """Return (value, gradient) of f(w) = 1/2 * ||Xw - y||^2.

    The error is a sum over the examples, not a mean. The gradient has the shape of w.

    >>> least_squares_objective(np.array([2.0]), np.array([[1.0], [2.0]]), np.array([0.0, 1.0]))
    (6.5, array([8.]))
    """
    raise NotImplementedError


def fit_least_squares(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Return the w that minimises the squared error, to six digits. It has a closed form.

    X has full column rank, so n >= d, and the normal equations are accurate enough. The data may
    come in any units. There may be thousands of rows, so build no n by n array.

    >>> fit_least_squares(np.array([[1.0, 0.0], [0.0, 1.0], [0.0, 1.0]]), np.array([5.0, 1.0, 3.0]))
    array([5., 2.])
    """
    raise NotImplementedError
