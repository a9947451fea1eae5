"""The lasso: least squares with a penalty that sets weights to exactly zero.

The objective is f(w) = 1/2 * ||Xw - y||^2 + lam * ||w||_1. X is an (n, d) array with one example
in each row, y is (n,) and w is (d,). All hold floats. There is no intercept.

You may use NumPy, the standard library, scipy.linalg and your earlier exercises. Leave the
arguments unchanged.

Read docs/regression/lasso.md first.
"""

import numpy as np


def soft_threshold(z: np.ndarray, t: float) -> np.ndarray:
    """Move each entry of z towards 0 by t >= 0, and stop at exactly 0.

    z is an array of any shape, and the result has the same shape.

    >>> soft_threshold(np.array([-3.0, 0.5, 2.0]), 1.0)
    array([-2.,  0.,  1.])
    """
    raise NotImplementedError


def lambda_max(X: np.ndarray, y: np.ndarray) -> float:
    """Return the smallest lam at which w = 0 minimises the objective.

    >>> lambda_max(np.array([[1.0, -2.0], [1.0, -3.0]]), np.array([1.0, 2.0]))
    8.0
    """
    raise NotImplementedError


def fit_lasso(X: np.ndarray, y: np.ndarray, lam: float) -> np.ndarray:
    """Return a w that minimises the objective, by coordinate or proximal gradient descent.

    f(w) must be within 1e-6 * f(0) of the minimum, and a weight that the minimum clearly leaves
    at zero must be exactly 0.0. lam > 0. Columns may be correlated or repeated, and may outnumber
    the rows. Their norms are not 1, but they are positive and within a factor of 10 of each other.
    The problems are moderately conditioned: 1,000 sweeps over the coordinates are enough, and so
    are 5,000 proximal steps of the largest safe size.

    >>> fit_lasso(np.array([[2.0, 0.0], [0.0, 1.0]]), np.array([3.0, 1.0]), 2.0)
    array([1., 0.])
    """
    raise NotImplementedError
