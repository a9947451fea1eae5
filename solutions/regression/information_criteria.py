"""Information criteria: choose a model by its training error plus a price for each weight.

x and y are (n,) arrays of floats. A polynomial of degree p has the columns 1, x, ..., x^p and is
fitted by least squares. Its rss is the sum of its squared residuals. x has more than
max_degree + 1 distinct values, of moderate size, so the normal equations are accurate enough.
y may be in any unit. Lower scores are better, and log is the natural logarithm.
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
    return _residual_sums(x, y, max_degree) / 2 + lam * np.arange(1, max_degree + 2)


def aic(rss: float, n: int, k: int, variance: float | None = None) -> float:
    """Return Akaike's criterion for a model with k weights that leaves rss > 0 on n rows.

    If the noise variance is known, it is rss / variance + 2k. If it is None, it is
    n * log(rss / n) + 2k.

    >>> aic(10.0, 10, 3, 2.0), aic(10.0, 10, 3, None)
    (11.0, 6.0)
    """
    return _misfit(rss, n, variance) + 2 * k


def bic(rss: float, n: int, k: int, variance: float | None = None) -> float:
    """Return the Bayesian criterion, which is aic with k * log(n) in place of 2k.

    >>> round(bic(10.0, 10, 3, 2.0), 3), round(bic(10.0, 10, 3, None), 3)
    (11.908, 6.908)
    """
    return _misfit(rss, n, variance) + k * float(np.log(n))


def choose_degree(x: np.ndarray, y: np.ndarray, max_degree: int, criterion: Criterion) -> int:
    """Return the degree in 0, ..., max_degree with the lowest criterion(rss, n, k).

    k is the number of the polynomial's weights. The criterion may fall again after it has risen,
    and ties may go either way.

    >>> x, y = np.array([-2.0, -1.0, 0.0, 1.0, 2.0]), np.array([-4.0, -2.0, 1.0, 2.0, 4.0])
    >>> choose_degree(x, y, 3, lambda rss, n, k: rss + 2 * k)
    1
    """
    sums = _residual_sums(x, y, max_degree)
    return int(np.argmin([criterion(rss, len(y), degree + 1) for degree, rss in enumerate(sums)]))


def _misfit(rss: float, n: int, variance: float | None) -> float:
    return float(n * np.log(rss / n) if variance is None else rss / variance)


def _residual_sums(x: np.ndarray, y: np.ndarray, max_degree: int) -> np.ndarray:
    # One QR factorisation serves every degree. The last column of R holds y in an orthonormal
    # basis, of which degree p explains the first p + 1 coordinates and leaves the rest.
    powers = np.vander(x, max_degree + 1, increasing=True)
    coordinates = np.asarray(np.linalg.qr(np.column_stack([powers, y]), mode="r"))[:, -1]
    return np.cumsum(coordinates[:0:-1] ** 2)[::-1]
