"""Brittle regression: make the worst error as small as it can be.

X is an (n, d) array with one example in each row, y is (n,) and w is (d,). All hold floats. There
is no intercept, and the residuals are r = Xw - y. For the fits, X has independent columns and is
moderately conditioned.
"""

import numpy as np
from scipy.optimize import linprog, minimize


def log_sum_exp(z: np.ndarray) -> float:
    """Return log(sum of exp(z[i])) for a non-empty vector z.

    It must neither overflow nor underflow, whatever the size of the entries. They may also be
    infinite: the result is inf if any entry is inf, and -inf if all of them are -inf.

    >>> round(log_sum_exp(np.array([1000.0, 1000.0])), 4)
    1000.6931
    """
    top = z.max()
    if np.isinf(top):  # Subtracting it from itself would give NaN.
        return float(top)
    return float(top + np.log(np.exp(z - top).sum()))


def smooth_linf_objective(
    w: np.ndarray, X: np.ndarray, y: np.ndarray, beta: float
) -> tuple[float, np.ndarray]:
    """Return (value, gradient) of f(w) = 1/beta * log(sum of exp(beta * r) + exp(-beta * r)).

    This is a smooth stand-in for the largest |r|, and beta > 0 is its sharpness. Both results must
    be right for beta * |r| up to a million. The gradient has the shape of w.

    >>> value, gradient = smooth_linf_objective(np.zeros(1), np.ones((2, 1)), np.array([0, 1.0]), 2)
    >>> round(value, 4), gradient.round(4)
    (1.1269, array([-0.7616]))
    """
    residual = X @ w - y
    z = beta * np.concatenate([residual, -residual])
    total = log_sum_exp(z)
    above, below = np.split(np.exp(z - total), 2)
    return total / beta, X.T @ (above - below)


def fit_smooth_linf(X: np.ndarray, y: np.ndarray, beta: float) -> np.ndarray:
    """Return a w whose smooth objective f is within 1e-6 * f(0) of the minimum.

    Use any solver. scipy.optimize.minimize is accurate enough with its default settings, if it is
    given the gradient. beta * |y| may be in the thousands.

    >>> fit_smooth_linf(np.ones((3, 1)), np.array([0.0, 0.0, 10.0]), 2.0).round(2)
    array([4.83])
    """
    start = np.linalg.lstsq(X, y)[0]
    return minimize(smooth_linf_objective, start, args=(X, y, beta), jac=True, tol=1e-7).x


def fit_linf(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Return any w whose worst error f(w) = max |r| is within 1e-6 * f(0) of the minimum.

    There may be many minimisers. Use any solver, such as scipy.optimize.linprog.

    >>> fit_linf(np.ones((3, 1)), np.array([0.0, 0.0, 10.0])).round(3)
    array([5.])
    """
    n, d = X.shape
    # The variables are w and then t, with r - t <= 0 and -r - t <= 0.
    rows = np.column_stack([np.vstack([X, -X]), np.full(2 * n, -1.0)])
    cost = np.append(np.zeros(d), 1.0)
    return linprog(cost, A_ub=rows, b_ub=np.concatenate([y, -y]), bounds=(None, None)).x[:d]
