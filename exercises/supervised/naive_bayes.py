"""Naive Bayes: classify by Bayes' rule, with features that are independent within each class.

X is an (n, d) array of floats and X_new is the (m, d) array of rows to classify, with d up to
2,000. y is (n,) and holds the integer labels 0, ..., k - 1, each at least once, with k >= 2.
The prior of class c is n_c / n, where n_c counts its rows. It is not smoothed.
alpha is the smoothing strength, and is at least 1e-7.

A log posterior is the (m, k) array whose entry [i, c] is log p(class c | X_new[i]), with natural
logarithms. It must be finite and accurate even where the probability is too small for a float.

You may use NumPy, the standard library, scipy.special, scipy.stats, scipy.linalg and your earlier
exercises. Leave the arguments unchanged.

Read docs/supervised/naive_bayes.md first.
"""

import numpy as np


def log_normalize(scores: np.ndarray) -> np.ndarray:
    """Subtract log(sum(exp(row))) from each row, so that its exponentials add up to 1.

    scores and the result are (m, k). Scores may be as large as 1e6 in size, and as far apart.

    >>> np.exp(log_normalize(np.log([[1.0, 3.0], [2.0, 2.0]]) - 1000))
    array([[0.25, 0.75],
           [0.5 , 0.5 ]])
    """
    raise NotImplementedError


def bernoulli_log_posterior(
    X: np.ndarray, y: np.ndarray, X_new: np.ndarray, alpha: float
) -> np.ndarray:
    """Return the log posterior for features that are 0 or 1.

    In class c, feature j is 1 with probability theta = (count + alpha) / (n_c + 2 * alpha), where
    count is the number of rows of that class in which it is 1. It is 0 with probability 1 - theta.

    >>> X, y = np.array([[1.0], [1.0], [0.0], [1.0]]), np.array([0, 0, 1, 1])
    >>> np.exp(bernoulli_log_posterior(X, y, np.array([[1.0]]), 1.0))  # theta is 3/4 and 2/4.
    array([[0.6, 0.4]])
    """
    raise NotImplementedError


def multinomial_log_posterior(
    X: np.ndarray, y: np.ndarray, X_new: np.ndarray, alpha: float
) -> np.ndarray:
    """Return the log posterior for features that count words: 0, 1, 2 and so on.

    In class c, each word is word j with probability theta = (count + alpha) / (total + d * alpha),
    where count adds up column j over that class's rows, and total adds up all of their columns.
    A word contributes its theta once for each time that it occurs. A row may be all zeros.

    >>> X, y = np.array([[2.0, 0.0], [1.0, 1.0]]), np.array([0, 1])
    >>> np.exp(multinomial_log_posterior(X, y, np.array([[0.0, 2.0]]), 1.0))
    array([[0.2, 0.8]])
    """
    raise NotImplementedError


def gaussian_log_posterior(X: np.ndarray, y: np.ndarray, X_new: np.ndarray) -> np.ndarray:
    """Return the log posterior for real features.

    In class c, feature j is normal, with the mean and the variance of column j over that class's
    rows. The variance divides by n_c, not n_c - 1. Every variance is positive, but the columns
    may be in any units, however tiny or huge, so add nothing to it.

    >>> X, y = np.array([[-1.0], [1.0], [-3.0], [3.0]]), np.array([0, 0, 1, 1])
    >>> np.exp(gaussian_log_posterior(X, y, np.array([[0.0]])))
    array([[0.75, 0.25]])
    """
    raise NotImplementedError
