"""The kernel trick: ridge regression in a huge basis, from inner products alone.

A is an (n, d) array and B is (m, d), each with one example in each row. A kernel returns the
(n, m) array of its values between the rows a of A and the rows b of B. All arrays hold floats.

You may use NumPy, the standard library, scipy.linalg, scipy.spatial and your earlier exercises.
Leave the arguments unchanged.

Read docs/regression/kernels.md first.
"""

from collections.abc import Callable

import numpy as np

Kernel = Callable[[np.ndarray, np.ndarray], np.ndarray]


def polynomial_kernel(A: np.ndarray, B: np.ndarray, degree: int) -> np.ndarray:
    """Return the (n, m) array of (1 + a.b) ** degree, for a whole number degree >= 1.

    >>> polynomial_kernel(np.array([[1.0, 2.0]]), np.array([[3.0, 0.0], [1.0, -2.0]]), 3)
    array([[64., -8.]])
    """
    raise NotImplementedError


def quadratic_features(A: np.ndarray) -> np.ndarray:
    """Return features z(a) for each row, such that z(a).z(b) = (1 + a.b) ** 2 for any a and b.

    The result has n rows. Its columns may come in any order and any number that depends only on d.

    >>> Z = quadratic_features(np.array([[1.0, 2.0], [3.0, 0.0]]))
    >>> (Z @ Z.T).round(6)
    array([[ 36.,  16.],
           [ 16., 100.]])
    """
    raise NotImplementedError


def rbf_kernel(A: np.ndarray, B: np.ndarray, sigma: float) -> np.ndarray:
    """Return the (n, m) array of exp(-||a - b||^2 / (2 * sigma^2)), for sigma > 0.

    The data may be in any units. The expanded form of the squared distance is accurate enough.

    >>> rbf_kernel(np.array([[0.0, 0.0]]), np.array([[0.0, 0.0], [0.0, 2.0]]), 2.0).round(3)
    array([[1.   , 0.607]])
    """
    raise NotImplementedError


def fit_kernel_ridge(K: np.ndarray, y: np.ndarray, lam: float) -> np.ndarray:
    """Return the (n,) dual weights u, which solve (K + lam * I) u = y, to six digits.

    K is the (n, n) kernel matrix of the training rows. It is symmetric and positive semidefinite,
    and may be singular. y is (n,), and lam is at least 0.01.

    >>> fit_kernel_ridge(np.array([[1.0, 1.0], [1.0, 1.0]]), np.array([5.0, -1.0]), 2.0)
    array([ 2., -1.])
    """
    raise NotImplementedError


def predict_kernel_ridge(
    kernel: Kernel, X: np.ndarray, u: np.ndarray, X_new: np.ndarray
) -> np.ndarray:
    """Return the (m,) predictions for the (m, d) rows X_new.

    u holds the dual weights of the (n, d) training rows X. Call the kernel as kernel(A, B).

    >>> X, u = np.array([[1.0], [2.0]]), np.array([2.0, -3.0])
    >>> predict_kernel_ridge(lambda A, B: A @ B.T, X, u, np.array([[10.0]]))
    array([-40.])
    """
    raise NotImplementedError
