"""The multi-class SVM: the true class should beat every other by a margin of 1.

X is an (n, d) array with one example in each row, and y is (n,) and holds integers from 0 to
k - 1, where k >= 2. A class may be absent from y. W is (k, d), with one row for each class, and
there is no intercept. The violation of class c on example i is

    v_ic = max(0, 1 - W[y[i]] @ X[i] + W[c] @ X[i]),   for each c other than y[i].

The penalty is lam/2 times the sum of the squares of all the entries of W.
"""

import numpy as np


def sum_hinge_objective(
    W: np.ndarray, X: np.ndarray, y: np.ndarray, lam: float
) -> tuple[float, np.ndarray]:
    """Return (value, subgradient) of the sum of all the violations plus the penalty.

    The subgradient is (k, d), and at a kink any subgradient will do. lam >= 0.

    >>> W = np.array([[1.0], [2.0], [3.0]])
    >>> value, subgradient = sum_hinge_objective(W, np.array([[1.0]]), np.array([0]), 0.0)
    >>> value, subgradient.tolist()
    (5.0, [[-2.0], [1.0], [1.0]])
    """
    shortfalls = _shortfalls(W, X, y)
    return _objective(W, X, y, lam, shortfalls, pulls=1.0 * (shortfalls > 0))


def max_hinge_objective(
    W: np.ndarray, X: np.ndarray, y: np.ndarray, lam: float
) -> tuple[float, np.ndarray]:
    """Return (value, subgradient) of the sum of each example's largest violation plus the penalty.

    The subgradient is (k, d). At a kink, which includes a tie for the largest violation, any
    subgradient will do. lam >= 0.

    >>> W = np.array([[1.0], [2.0], [3.0]])
    >>> value, subgradient = max_hinge_objective(W, np.array([[1.0]]), np.array([0]), 0.0)
    >>> value, subgradient.tolist()
    (3.0, [[-1.0], [0.0], [1.0]])
    """
    shortfalls = _shortfalls(W, X, y)
    worst = np.eye(len(W))[shortfalls.argmax(axis=1)]
    return _objective(W, X, y, lam, shortfalls, pulls=worst * (shortfalls > 0))


def fit_multiclass_svm(X: np.ndarray, y: np.ndarray, k: int, lam: float) -> np.ndarray:
    """Return a (k, d) W whose sum_hinge_objective is within 1e-3 * f(0) of the minimum.

    Note that f(0) = n * (k - 1). lam > 0. Any solver will do. The problems are moderately
    conditioned and real data is standardised, so it is enough to take 5,000 subgradient steps from
    0, of size 1 / (lam * t) at step t = 1, 2, ..., and return the best W seen.

    >>> fit_multiclass_svm(np.array([[1.0], [-1.0]]), np.array([0, 1]), 2, 10.0).round(1).tolist()
    [[0.2], [-0.2]]
    """
    from scipy.optimize import minimize

    width = 1e-3  # Rounding the kinks off over this width costs at most half the allowed error.

    def smoothed(flat: np.ndarray) -> tuple[float, np.ndarray]:
        W = flat.reshape(k, -1)
        shortfalls = _shortfalls(W, X, y)
        pulls = np.clip(shortfalls / width, 0, 1)
        value, gradient = _objective(W, X, y, lam, shortfalls - width / 2 * pulls, pulls)
        return value, gradient.ravel()

    start = np.zeros(k * X.shape[1])
    found = minimize(smoothed, start, jac=True, method="L-BFGS-B", options={"maxls": 100})
    return found.x.reshape(k, -1)


def _shortfalls(W: np.ndarray, X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """(n, k): by how much the true class fails to lead each class by 1. Its own entry is 0."""
    scores, true = X @ W.T, (np.arange(len(y)), y)
    shortfalls = scores + (1 - scores[true])[:, None]
    shortfalls[true] = 0
    return shortfalls


def _objective(
    W: np.ndarray,
    X: np.ndarray,
    y: np.ndarray,
    lam: float,
    shortfalls: np.ndarray,
    pulls: np.ndarray,
) -> tuple[float, np.ndarray]:
    """The value and the gradient when each shortfall counts with the weight in `pulls`."""
    slopes = pulls.copy()
    slopes[np.arange(len(y)), y] = -pulls.sum(axis=1)  # The true score is in every shortfall.
    return float(np.vdot(pulls, shortfalls) + lam / 2 * np.vdot(W, W)), slopes.T @ X + lam * W
