"""Naive Bayes: classify by Bayes' rule, with features that are independent within each class.

X is an (n, d) array of floats and X_new is the (m, d) array of rows to classify, with d up to
2,000. y is (n,) and holds the integer labels 0, ..., k - 1, each at least once, with k >= 2.
The prior of class c is n_c / n, where n_c counts its rows. It is not smoothed.
alpha is the smoothing strength, and is at least 1e-7.

A log posterior is the (m, k) array whose entry [i, c] is log p(class c | X_new[i]), with natural
logarithms. It must be finite and accurate even where the probability is too small for a float.
"""

import numpy as np


def log_normalize(scores: np.ndarray) -> np.ndarray:
    """Subtract log(sum(exp(row))) from each row, so that its exponentials add up to 1.

    scores and the result are (m, k). Scores may be as large as 1e6 in size, and as far apart.

    >>> np.exp(log_normalize(np.log([[1.0, 3.0], [2.0, 2.0]]) - 1000))
    array([[0.25, 0.75],
           [0.5 , 0.5 ]])
    """
    shifted = scores - scores.max(axis=1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))


def _class_totals(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The (k, d) sums of each column over the rows of each class."""
    return np.eye(y.max() + 1)[y].T @ X


def _log_prior(y: np.ndarray) -> np.ndarray:
    return np.log(np.bincount(y) / len(y))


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
    theta = (_class_totals(X, y) + alpha) / (np.bincount(y)[:, None] + 2 * alpha)
    log_present, log_absent = np.log(theta), np.log1p(-theta)
    log_likelihood = X_new @ (log_present - log_absent).T + log_absent.sum(axis=1)
    return log_normalize(_log_prior(y) + log_likelihood)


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
    counts = _class_totals(X, y) + alpha
    theta = counts / counts.sum(axis=1, keepdims=True)
    return log_normalize(_log_prior(y) + X_new @ np.log(theta).T)


def gaussian_log_posterior(X: np.ndarray, y: np.ndarray, X_new: np.ndarray) -> np.ndarray:
    """Return the log posterior for real features.

    In class c, feature j is normal, with the mean and the variance of column j over that class's
    rows. The variance divides by n_c, not n_c - 1. Every variance is positive, but the columns
    may be in any units, however tiny or huge, so add nothing to it.

    >>> X, y = np.array([[-1.0], [1.0], [-3.0], [3.0]]), np.array([0, 0, 1, 1])
    >>> np.exp(gaussian_log_posterior(X, y, np.array([[0.0]])))
    array([[0.75, 0.25]])
    """
    scores = np.tile(_log_prior(y), (len(X_new), 1))
    for c in range(y.max() + 1):
        rows = X[y == c]
        mean, variance = rows.mean(axis=0), rows.var(axis=0)
        squared_z = (X_new - mean) ** 2 @ (1 / variance)
        scores[:, c] -= (squared_z + np.log(2 * np.pi * variance).sum()) / 2
    return log_normalize(scores)
