"""Four penalties, and what each does to a vector of weights.

The proximal operator of a penalty P returns a w that minimises

    1/2 * ||w - z||^2 + t * P(w).

z is a non-empty (d,) array of floats in any units, t >= 0, and the result is (d,). It must be right
to six digits, and an entry that the minimum leaves at zero must be exactly 0.0.

You may use NumPy, the standard library, scipy.optimize and your earlier exercises. Leave the
arguments unchanged.

Read docs/regression/regularizers.md first.
"""

import numpy as np


def prox_l0(z: np.ndarray, t: float) -> np.ndarray:
    """Return a minimiser when P(w) is the number of entries of w that are not zero.

    Where keeping an entry and dropping it cost the same, either is right.

    >>> prox_l0(np.array([-3.0, 1.5, 2.5]), 2.0)
    array([-3. ,  0. ,  2.5])
    """
    raise NotImplementedError


def prox_l1(z: np.ndarray, t: float) -> np.ndarray:
    """Return the minimiser when P(w) is the sum of the absolute values.

    >>> prox_l1(np.array([-3.0, 1.5, 2.5]), 2.0)
    array([-1. ,  0. ,  0.5])
    """
    raise NotImplementedError


def prox_l2(z: np.ndarray, t: float) -> np.ndarray:
    """Return the minimiser when P(w) = 1/2 * ||w||^2, the penalty of ridge regression.

    >>> prox_l2(np.array([-3.0, 1.5, 6.0]), 2.0)
    array([-1. ,  0.5,  2. ])
    """
    raise NotImplementedError


def prox_linf(z: np.ndarray, t: float) -> np.ndarray:
    """Return the minimiser when P(w) is the largest absolute value.

    >>> prox_linf(np.array([-3.0, 1.5, 2.5]), 2.0)
    array([-1.75,  1.5 ,  1.75])
    """
    raise NotImplementedError
