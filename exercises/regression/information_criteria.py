"""Information criteria: choose a model by its training error plus a price for each weight.

x and y are (n,) arrays of floats. A polynomial of degree p has the columns 1, x, ..., x^p and is
fitted by least squares. Its rss is the sum of its squared residuals. x has more than
max_degree + 1 distinct values, of moderate size, so the normal equations are accurate enough.
y may be in any unit. Lower scores are better, and log is the natural logarithm.

You may use NumPy, the standard library, scipy.linalg and your earlier exercises. Leave the
arguments unchanged.

Read docs/regression/information_criteria.md first.
"""

from collections.abc import Callable

import numpy as np

Criterion = Callable[[float, int, int], float]


def polynomial_scores(x: np.ndarray, y: np.ndarray, max_degree: int, lam: float) -> np.ndarray:
    """Return rss / 2 + lam * k for each degree 0, ..., max_degree, where k counts its weights.

    lam >= 0.

    >>> polynomial_scores(np.array([-1.0, 0.0, 1.0]), np.array([0.0, 2.0, 4.0]), 1, 3.0).round(6)
    array([7., 6.])
    """
    raise NotImplementedError


def aic(rss: float, n: int, k: int, variance: float | None = None) -> float:
    """Return Akaike's criterion for a model with k weights that leaves rss > 0 on n rows.

    If the noise variance is known, it is rss / variance + 2k. If it is None, it is
    n * log(rss / n) + 2k.

    >>> aic(10.0, 10, 3, 2.0), aic(10.0, 10, 3, None)
    (11.0, 6.0)
    """
    raise NotImplementedError


def bic(rss: float, n: int, k: int, variance: float | None = None) -> float:
    """Return the Bayesian criterion, which is aic with k * log(n) in place of 2k.

    >>> round(bic(10.0, 10, 3, 2.0), 3), round(bic(10.0, 10, 3, None), 3)
    (11.908, 6.908)
    """
    raise NotImplementedError


def choose_degree(x: np.ndarray, y: np.ndarray, max_degree: int, criterion: Criterion) -> int:
    """Return the degree in 0, ..., max_degree with the lowest criterion(rss, n, k).

    k is the number of the polynomial's weights. The criterion may fall again after it has risen,
    and ties may go either way.

    >>> x, y = np.array([-2.0, -1.0, 0.0, 1.0, 2.0]), np.array([-4.0, -2.0, 1.0, 2.0, 4.0])
    >>> choose_degree(x, y, 3, lambda rss, n, k: rss + 2 * k)
    1
    """
    raise NotImplementedError
