"""Polynomial regression: a curve in x is a linear model in the powers of x.

There is one feature, so x and y are both (n,). The weights run from the constant upwards:
the model is w[0] + w[1] * x + ... + w[degree] * x^degree. x may hold integers or floats.
"""

import numpy as np


def polynomial_basis(x: np.ndarray, degree: int) -> np.ndarray:
    """Return the (n, degree + 1) array Z of floats with Z[i, j] = x[i]^j, for degree >= 0.

    0^0 is 1. The powers of an integer x may be far too large for an integer array.

    >>> polynomial_basis(np.array([2, 3]), 2)
    array([[1., 2., 4.],
           [1., 3., 9.]])
    """
    Z = np.ones((len(x), degree + 1))
    for j in range(degree):
        Z[:, j + 1] = Z[:, j] * x
    return Z


def fit_polynomial(x: np.ndarray, y: np.ndarray, degree: int) -> np.ndarray:
    """Return the degree + 1 weights of the polynomial with the smallest squared error.

    x has more than `degree` distinct values, in any order, and may repeat some. The fitted values
    must be right to six digits, even when the condition number of the basis is 1e10. The normal
    equations are not accurate enough for that, but np.linalg.lstsq is.

    >>> fit_polynomial(np.array([0.0, 1.0, 2.0]), np.array([1.0, 6.0, 17.0]), 2)
    array([1., 2., 3.])
    """
    Z = polynomial_basis(x, degree)
    # Powers differ hugely in size, and lstsq would take the small columns for rounding noise.
    norms = np.linalg.norm(Z, axis=0)
    return np.linalg.lstsq(Z / norms, y)[0] / norms


def predict_polynomial(w: np.ndarray, x_new: np.ndarray) -> np.ndarray:
    """Return the value of the polynomial with weights w at each entry of the (m,) array x_new.

    w holds floats, and its length gives the degree. Integers in x_new must not overflow.

    >>> predict_polynomial(np.array([1.0, 2.0, 3.0]), np.array([0, 10]))
    array([  1., 321.])
    """
    return polynomial_basis(x_new, len(w) - 1) @ w
