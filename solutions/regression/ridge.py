"""Ridge regression: least squares with a penalty on large weights.

X is an (n, d) array with one example in each row, y is (n,) and w is (d,). All hold floats.
There is no intercept, and every weight is penalised. Columns and targets may differ in their units.
"""

import numpy as np


def ridge_objective(
    w: np.ndarray, X: np.ndarray, y: np.ndarray, lam: float
) -> tuple[float, np.ndarray]:
    """Return (value, gradient) of f(w) = 1/2 * ||Xw - y||^2 + lam/2 * ||w||^2, for lam >= 0.

    The error is a sum over the examples, not a mean. The gradient has the shape of w.

    >>> ridge_objective(np.array([2.0]), np.array([[1.0]]), np.array([0.0]), 3.0)
    (8.0, array([8.]))
    """
    residual = X @ w - y
    value = residual @ residual / 2 + lam / 2 * (w @ w)
    return float(value), X.T @ residual + lam * w


def fit_ridge(X: np.ndarray, y: np.ndarray, lam: float) -> np.ndarray:
    """Return the w that minimises the ridge objective, to six digits. It has a closed form.

    lam > 0. There may be more columns than rows, and columns may be repeated or all zero.

    >>> fit_ridge(np.array([[1.0, 0.0], [0.0, 2.0]]), np.array([4.0, 5.0]), 1.0)
    array([2., 2.])
    """
    d = X.shape[1]
    return np.linalg.solve(X.T @ X + lam * np.eye(d), X.T @ y)
