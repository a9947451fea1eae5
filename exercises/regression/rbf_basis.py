"""Radial basis functions: a model that is a sum of bumps, one on each training example.

X is an (n, d) array with one example in each row, y is (n,), and X_new is the (m, d) array of rows
to predict. All hold floats. sigma > 0 is the width of the bumps. There is no intercept.

You may use NumPy, the standard library, scipy.linalg, scipy.spatial and your earlier exercises.
Leave the arguments unchanged.

Read docs/regression/rbf_basis.md first.
"""

import numpy as np


def rbf_features(X: np.ndarray, centers: np.ndarray, sigma: float) -> np.ndarray:
    """Return the (n, k) array of exp(-||X[i] - centers[j]||^2 / (2 * sigma^2)).

    centers is (k, d). The data may be in any units. The expanded form of the squared distance is
    accurate enough.

    >>> rbf_features(np.array([[0.0], [2.0], [4.0]]), np.array([[0.0]]), 2.0).round(3)
    array([[1.   ],
           [0.607],
           [0.135]])
    """
    raise NotImplementedError


def fit_rbf(X: np.ndarray, y: np.ndarray, sigma: float, lam: float) -> np.ndarray:
    """Return the (n,) weights w that minimise 1/2 * ||Zw - y||^2 + lam/2 * ||w||^2, to six digits.

    Z holds the features of X, with one centre on each row of X, in order. lam >= 0. Rows may be
    repeated if lam > 0. If lam = 0, they lie far enough apart for the normal equations.

    >>> fit_rbf(np.array([[0.0], [2.0]]), np.array([1.0, 0.0]), 2.0, 0.5).round(3)
    array([ 0.561, -0.04 ])
    """
    raise NotImplementedError


def predict_rbf(X: np.ndarray, w: np.ndarray, X_new: np.ndarray, sigma: float) -> np.ndarray:
    """Return the (m,) predictions for X_new of the model whose bump on X[j] has height w[j].

    >>> X = np.array([[0.0], [2.0]])
    >>> predict_rbf(X, np.array([3.0, -1.0]), np.array([[0.0]]), 2.0).round(3)
    array([2.393])
    """
    raise NotImplementedError
