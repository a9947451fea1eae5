"""Comparing two models: is model B really better than model A, or was it lucky?

Every test here is one-sided: a small p-value is evidence that B is better. a and b are (k,) arrays
of scores in any unit, with k >= 2. Higher is better, and a[i] and b[i] come from the same test
data. The differences b - a are not all equal.

You may use NumPy, the standard library, scipy.special, scipy.stats.norm, scipy.stats.t,
scipy.stats.binom, scipy.stats.sem and your earlier exercises. Leave the arguments unchanged.

Read docs/evaluation/model_comparison.md first.
"""

import numpy as np


def paired_z_test(a: np.ndarray, b: np.ndarray) -> tuple[float, float]:
    """Return (z, p), where z is the mean of the differences b - a over its standard error.

    The standard error is sqrt(s^2 / k), and the differences' variance s^2 divides by k - 1.
    p is the probability that a standard Gaussian exceeds z.

    >>> np.round(paired_z_test(np.array([5.0, 7.0]), np.array([6.0, 10.0])), 4)
    array([2.    , 0.0228])
    """
    raise NotImplementedError


def paired_t_test(a: np.ndarray, b: np.ndarray) -> tuple[float, float]:
    """Return (t, p), where t is the same statistic as in paired_z_test.

    p is the probability that Student's t distribution with k - 1 degrees of freedom exceeds t.

    >>> np.round(paired_t_test(np.array([5.0, 7.0]), np.array([6.0, 10.0])), 4)
    array([2.    , 0.1476])
    """
    raise NotImplementedError


def mcnemar_test(y: np.ndarray, predicted_a: np.ndarray, predicted_b: np.ndarray) -> float:
    """Return the exact p-value of McNemar's test, given (n,) arrays of any integer labels.

    A win is a row on which only B is right, and a loss a row on which only A is. p is the
    probability of at least `wins` heads in `wins + losses` tosses of a fair coin. With no tosses
    it is 1. There may be a few thousand, and 2.0 ** 2000 does not fit in a float.

    >>> mcnemar_test(np.array([0, 1, 2, 2]), np.array([1, 0, 2, 0]), np.array([0, 1, 2, 1]))
    0.25
    """
    raise NotImplementedError


def corrected_t_test(
    a: np.ndarray, b: np.ndarray, n_train: int, n_test: int
) -> tuple[float, float]:
    """Return (t, p) for scores from k re-splits of one data set into n_train and n_test rows.

    It is paired_t_test with the standard error sqrt((1 / k + n_test / n_train) * s^2).

    >>> np.round(corrected_t_test(np.array([5.0, 7.0]), np.array([6.0, 10.0]), 40, 20), 4)
    array([1.4142, 0.1959])
    """
    raise NotImplementedError
