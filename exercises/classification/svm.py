"""The support vector machine: the hinge loss with an L2 penalty.

X is an (n, d) array with one example in each row, w is (d,), and y is (n,) and holds -1.0 and
+1.0. The margin of example i is m_i = y[i] * (X[i] @ w). There is no intercept, and every weight
is penalised.

You may use NumPy, the standard library, scipy.optimize, scipy.linalg and your earlier exercises.
Leave the arguments unchanged.

Read docs/classification/svm.md first.
"""

import numpy as np


def svm_objective(
    w: np.ndarray, X: np.ndarray, y: np.ndarray, lam: float
) -> tuple[float, np.ndarray]:
    """Return (value, subgradient) of f(w) = sum_i max(0, 1 - m_i) + lam/2 * ||w||^2.

    The loss is a sum, not a mean, and lam >= 0. Where a margin is exactly 1, f has a kink and any
    subgradient will do. Everywhere else there is only one, the gradient.

    >>> svm_objective(np.array([1.0]), np.array([[2.0], [3.0]]), np.array([1.0, -1.0]), 2.0)
    (5.0, array([5.]))
    """
    raise NotImplementedError


def fit_svm(X: np.ndarray, y: np.ndarray, lam: float) -> np.ndarray:
    """Return a w whose objective is within 1e-3 * f(0) of the minimum. Note that f(0) = n.

    lam > 0, and y may hold only one of the labels. Any solver will do. The problems are moderately
    conditioned and real data is standardised, so it is enough to take 5,000 subgradient steps from
    0, of size 1 / (lam * t) at step t = 1, 2, ..., and return the best w seen.

    >>> fit_svm(np.array([[2.0], [-2.0]]), np.array([1.0, -1.0]), 4.0).round(1)
    array([0.5])
    """
    raise NotImplementedError


def support_vectors(w: np.ndarray, X: np.ndarray, y: np.ndarray, tolerance: float) -> np.ndarray:
    """Return the indices, in any order, of the rows whose margin is at most 1 + tolerance.

    There may be none. The tolerance, which may be 0, allows for a w that is only nearly optimal.

    >>> support_vectors(np.array([1.0]), np.array([[3.0], [1.0], [-2.0]]), np.ones(3), 0.01)
    array([1, 2])
    """
    raise NotImplementedError
