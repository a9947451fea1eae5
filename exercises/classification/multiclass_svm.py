"""The multi-class SVM: the true class should beat every other by a margin of 1.

X is an (n, d) array with one example in each row, and y is (n,) and holds integers from 0 to
k - 1, where k >= 2. A class may be absent from y. W is (k, d), with one row for each class, and
there is no intercept. The violation of class c on example i is

    v_ic = max(0, 1 - W[y[i]] @ X[i] + W[c] @ X[i]),   for each c other than y[i].

The penalty is lam/2 times the sum of the squares of all the entries of W.

You may use NumPy, the standard library, scipy.optimize, scipy.linalg and your earlier exercises.
Leave the arguments unchanged.

Read docs/classification/multiclass_svm.md first.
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
    raise NotImplementedError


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
    raise NotImplementedError


def fit_multiclass_svm(X: np.ndarray, y: np.ndarray, k: int, lam: float) -> np.ndarray:
    """Return a (k, d) W whose sum_hinge_objective is within 1e-3 * f(0) of the minimum.

    Note that f(0) = n * (k - 1). lam > 0. Any solver will do. The problems are moderately
    conditioned and real data is standardised, so it is enough to take 5,000 subgradient steps from
    0, of size 1 / (lam * t) at step t = 1, 2, ..., and return the best W seen.

    >>> fit_multiclass_svm(np.array([[1.0], [-1.0]]), np.array([0, 1]), 2, 10.0).round(1).tolist()
    [[0.2], [-0.2]]
    """
    raise NotImplementedError
