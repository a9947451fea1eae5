"""Logistic regression: a linear classifier that gives probabilities.

X is an (n, d) array with one example in each row, y is (n,) and w is (d,). All hold floats.
There is no intercept, and every weight is penalised. Logarithms are natural.
"""

import numpy as np


def sigmoid(z: np.ndarray) -> np.ndarray:
    """Return 1 / (1 + exp(-z)) for each entry of z, an array of any shape.

    It must be right for every finite z, however large. A warning from NumPy does no harm.

    >>> sigmoid(np.array([-1000.0, 0.0, np.log(3)]))
    array([0.  , 0.5 , 0.75])
    """
    small = np.exp(-np.abs(z))  # At most 1, so nothing overflows.
    return np.where(z >= 0, 1, small) / (1 + small)


def log_loss(y: np.ndarray, p: np.ndarray) -> float:
    """Return the mean of -log(the probability given to the true label).

    Here y holds 0.0 and 1.0, and p[i] is the probability that y[i] is 1. Both are (n,). p lies
    in [1e-12, 1 - 1e-12], so it needs no clipping.

    >>> round(log_loss(np.array([1.0, 0.0]), np.array([0.5, 0.75])), 4)  # (log 2 + log 4) / 2
    1.0397
    """
    return float(-np.log(np.where(y == 1, p, 1 - p)).mean())


def logistic_objective(
    w: np.ndarray, X: np.ndarray, y: np.ndarray, lam: float
) -> tuple[float, np.ndarray]:
    """Return (value, gradient) of f(w) = sum_i log(1 + exp(-m_i)) + lam/2 * ||w||^2.

    Here y holds -1.0 and +1.0, and m_i = y[i] * (X[i] @ w) is the margin of example i. lam >= 0.
    The loss is a sum, not a mean. Both results must be right for margins from -1,000 to 1,000.

    >>> logistic_objective(np.array([1.0]), np.array([[1000.0]]), np.array([-1.0]), 2.0)
    (1001.0, array([1002.]))
    """
    margins = y * (X @ w)
    value = np.logaddexp(0, -margins).sum() + lam / 2 * (w @ w)
    return float(value), -X.T @ (y * sigmoid(-margins)) + lam * w


def fit_logistic(X: np.ndarray, y: np.ndarray, lam: float) -> np.ndarray:
    """Return a w whose logistic objective is within 1e-6 * f(0) of the minimum.

    y holds -1.0 and +1.0, perhaps only one of them, and lam > 0. The classes may be separable.
    Any solver will do. The problems are moderately conditioned and real data is standardised, so
    5,000 steps of gradient descent of size 1 / L are enough, where L = ||X||_2^2 / 4 + lam.

    >>> fit_logistic(np.array([[1.0], [-1.0]]), np.array([1.0, -1.0]), 1.0).round(2)
    array([0.67])
    """
    w = np.zeros(X.shape[1])
    for _ in range(100):  # Newton's method, which rarely needs ten steps.
        value, gradient = logistic_objective(w, X, y, lam)
        p = sigmoid(X @ w)
        hessian = (X.T * (p * (1 - p))) @ X + lam * np.eye(len(w))
        step = np.linalg.solve(hessian, gradient)
        if gradient @ step <= 1e-10 * value:  # About twice what is left to gain.
            break
        while logistic_objective(w - step, X, y, lam)[0] > value:  # A full step can overshoot.
            step /= 2
        w = w - step
    return w
