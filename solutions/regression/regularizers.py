"""Four penalties, and what each does to a vector of weights.

The proximal operator of a penalty P returns a w that minimises

    1/2 * ||w - z||^2 + t * P(w).

z is a non-empty (d,) array of floats in any units, t >= 0, and the result is (d,). It must be right
to six digits, and an entry that the minimum leaves at zero must be exactly 0.0.
"""

import numpy as np


def prox_l0(z: np.ndarray, t: float) -> np.ndarray:
    """Return a minimiser when P(w) is the number of entries of w that are not zero.

    Where keeping an entry and dropping it cost the same, either is right.

    >>> prox_l0(np.array([-3.0, 1.5, 2.5]), 2.0)
    array([-3. ,  0. ,  2.5])
    """
    return np.where(z**2 / 2 > t, z, 0.0)


def prox_l1(z: np.ndarray, t: float) -> np.ndarray:
    """Return the minimiser when P(w) is the sum of the absolute values.

    >>> prox_l1(np.array([-3.0, 1.5, 2.5]), 2.0)
    array([-1. ,  0. ,  0.5])
    """
    return z - np.clip(z, -t, t)


def prox_l2(z: np.ndarray, t: float) -> np.ndarray:
    """Return the minimiser when P(w) = 1/2 * ||w||^2, the penalty of ridge regression.

    >>> prox_l2(np.array([-3.0, 1.5, 6.0]), 2.0)
    array([-1. ,  0.5,  2. ])
    """
    return z / (1 + t)


def prox_linf(z: np.ndarray, t: float) -> np.ndarray:
    """Return the minimiser when P(w) is the largest absolute value.

    >>> prox_linf(np.array([-3.0, 1.5, 2.5]), 2.0)
    array([-1.75,  1.5 ,  1.75])
    """
    sizes = np.sort(np.abs(z))[::-1]
    # Entry k - 1 is the level at which the k largest sizes would lose t between them.
    levels = (np.cumsum(sizes) - t) / np.arange(1, len(z) + 1)
    cap = max(levels.max(), 0.0)
    return np.clip(z, -cap, cap)
