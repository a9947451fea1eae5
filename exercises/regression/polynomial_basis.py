"""Polynomial regression: a curve in x is a linear model in the powers of x.

There is one feature, so x and y are both (n,). The weights run from the constant upwards:
the model is w[0] + w[1] * x + ... + w[degree] * x^degree. x may hold integers or floats.

You may use NumPy, the standard library, scipy.linalg and your earlier exercises. Not allowed,
because they would do the exercise for you: np.vander, np.polyfit, np.ma.vander, np.ma.polyfit,
np.polynomial.polynomial.polyvander, np.polynomial.polynomial.polyfit. Leave the arguments
unchanged.

Read docs/regression/polynomial_basis.md first.
"""

import numpy as np


def polynomial_basis(x: np.ndarray, degree: int) -> np.ndarray:
    """Return the (n, degree + 1) array Z of floats with Z[i, j] = x[i]^j, for degree >= 0.

    0^0 is 1. The powers of an integer x may be far too large for an integer array.

    >>> polynomial_basis(np.array([2, 3]), 2)
    array([[1., 2., 4.],
           [1., 3., 9.]])
    """
    raise NotImplementedError


def fit_polynomial(x: np.ndarray, y: np.ndarray, degree: int) -> np.ndarray:
    """Return the degree + 1 weights of the polynomial with the smallest squared error.

    x has more than `degree` distinct values, in any order, and may repeat some. The fitted values
    must be right to six digits, even when the condition number of the basis is 1e10. The normal
    equations are not accurate enough for that, but np.linalg.lstsq is.

    >>> fit_polynomial(np.array([0.0, 1.0, 2.0]), np.array([1.0, 6.0, 17.0]), 2)
    array([1., 2., 3.])
    """
    raise NotImplementedError


def predict_polynomial(w: np.ndarray, x_new: np.ndarray) -> np.ndarray:
    """Return the value of the polynomial with weights w at each entry of the (m,) array x_new.

    w holds floats, and its length gives the degree. Integers in x_new must not overflow.

    >>> predict_polynomial(np.array([1.0, 2.0, 3.0]), np.array([0, 10]))
    array([  1., 321.])
    """
    raise NotImplementedError
