"""Comparing two models: is model B really better than model A, or was it lucky?

Every test here is one-sided: a small p-value is evidence that B is better. a and b are (k,) arrays
of scores in any unit, with k >= 2. Higher is better, and a[i] and b[i] come from the same test
data. The differences b - a are not all equal.
"""

import numpy as np
from scipy.special import bdtrc, ndtr, stdtr


def paired_z_test(a: np.ndarray, b: np.ndarray) -> tuple[float, float]:
    """Return (z, p), where z is the mean of the differences b - a over its standard error.

    The standard error is sqrt(s^2 / k), and the differences' variance s^2 divides by k - 1.
    p is the probability that a standard Gaussian exceeds z.

    >>> np.round(paired_z_test(np.array([5.0, 7.0]), np.array([6.0, 10.0])), 4)
    array([2.    , 0.0228])
    """
    z = _statistic(b - a)
    return z, float(ndtr(-z))  # By symmetry, the tail above z is the tail below -z.


def paired_t_test(a: np.ndarray, b: np.ndarray) -> tuple[float, float]:
    """Return (t, p), where t is the same statistic as in paired_z_test.

    p is the probability that Student's t distribution with k - 1 degrees of freedom exceeds t.

    >>> np.round(paired_t_test(np.array([5.0, 7.0]), np.array([6.0, 10.0])), 4)
    array([2.    , 0.1476])
    """
    t = _statistic(b - a)
    return t, float(stdtr(len(a) - 1, -t))


def mcnemar_test(y: np.ndarray, predicted_a: np.ndarray, predicted_b: np.ndarray) -> float:
    """Return the exact p-value of McNemar's test, given (n,) arrays of any integer labels.

    A win is a row on which only B is right, and a loss a row on which only A is. p is the
    probability of at least `wins` heads in `wins + losses` tosses of a fair coin. With no tosses
    it is 1. There may be a few thousand, and 2.0 ** 2000 does not fit in a float.

    >>> mcnemar_test(np.array([0, 1, 2, 2]), np.array([1, 0, 2, 0]), np.array([0, 1, 2, 1]))
    0.25
    """
    a_right, b_right = predicted_a == y, predicted_b == y
    wins, losses = np.sum(b_right & ~a_right), np.sum(a_right & ~b_right)
    return float(bdtrc(wins - 1, wins + losses, 0.5))  # More than wins - 1 heads.


def corrected_t_test(
    a: np.ndarray, b: np.ndarray, n_train: int, n_test: int
) -> tuple[float, float]:
    """Return (t, p) for scores from k re-splits of one data set into n_train and n_test rows.

    It is paired_t_test with the standard error sqrt((1 / k + n_test / n_train) * s^2).

    >>> np.round(corrected_t_test(np.array([5.0, 7.0]), np.array([6.0, 10.0]), 40, 20), 4)
    array([1.4142, 0.1959])
    """
    t = _statistic(b - a, overlap=n_test / n_train)
    return t, float(stdtr(len(a) - 1, -t))


def _statistic(differences: np.ndarray, overlap: float = 0.0) -> float:
    variance_of_mean = (1 / len(differences) + overlap) * differences.var(ddof=1)
    return float(differences.mean() / np.sqrt(variance_of_mean))
