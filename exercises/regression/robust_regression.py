"""Robust regression: losses under which a few wild targets cannot drag the fit away.

X is an (n, d) array with one example in each row, y is (n,) and w is (d,). All hold floats. There
is no intercept. Each objective is a sum, not a mean, of one loss for each residual in r = Xw - y.
Its gradient has the shape of w. delta > 0, and a residual may be as large as a million.

For the fits, X has independent columns and is moderately conditioned, and no units are tiny.

You may use NumPy, the standard library, scipy.optimize, scipy.linalg, scipy.sparse and your earlier
exercises. Leave the arguments unchanged.

Read docs/regression/robust_regression.md first.
"""

import numpy as np


def l1_objective(w: np.ndarray, X: np.ndarray, y: np.ndarray) -> tuple[float, np.ndarray]:
    """Return (value, gradient) of f(w) = the sum of |r|.

    Where a residual is exactly 0, its loss may be given any slope from -1 to 1.

    >>> l1_objective(np.array([1.0]), np.array([[1.0], [3.0]]), np.array([0.0, 7.0]))
    (5.0, array([-2.]))
    """
    raise NotImplementedError


def huber_objective(
    w: np.ndarray, X: np.ndarray, y: np.ndarray, delta: float
) -> tuple[float, np.ndarray]:
    """Return (value, gradient) of the summed Huber loss.

    The loss is r^2 / 2 where |r| <= delta, and delta * (|r| - delta/2) elsewhere.

    >>> huber_objective(np.array([1.0]), np.array([[1.0], [3.0]]), np.array([0.0, 7.0]), 2.0)
    (6.5, array([-5.]))
    """
    raise NotImplementedError


def cauchy_objective(
    w: np.ndarray, X: np.ndarray, y: np.ndarray, delta: float
) -> tuple[float, np.ndarray]:
    """Return (value, gradient) of the summed Cauchy loss, delta^2 / 2 * log(1 + (r/delta)^2).

    >>> value, gradient = cauchy_objective(np.array([2.0]), np.ones((1, 1)), np.zeros(1), 2.0)
    >>> round(value, 4), gradient
    (1.3863, array([1.]))
    """
    raise NotImplementedError


def fit_huber(X: np.ndarray, y: np.ndarray, delta: float) -> np.ndarray:
    """Return a w whose Huber objective f is within 1e-6 * f(0) of the minimum.

    Use any solver, such as scipy.optimize.minimize. 500 rounds of reweighted least squares are
    enough, and so are 5,000 gradient steps of size 1/L.

    >>> fit_huber(np.ones((3, 1)), np.array([1.0, 2.0, 100.0]), 2.0).round(3)
    array([2.5])
    """
    raise NotImplementedError


def fit_l1(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Return any w whose absolute error f(w) = ||Xw - y||_1 is within 1e-6 * f(0) of the minimum.

    There may be many minimisers. Use scipy.optimize.linprog or any iterative method: 500 rounds
    of reweighted least squares are enough, if sizes below 1e-8 are counted as 1e-8.

    >>> fit_l1(np.ones((3, 1)), np.array([1.0, 2.0, 100.0])).round(3)
    array([2.])
    """
    raise NotImplementedError
