"""Bagging: fit one model to each of many resamples of the data, and combine their predictions.

X is an (n, d) array with one example in each row, and y is (n,). Both may hold integers, but the
predictions need not be whole. A learning method is a function fit(X, y) that returns a function
predict(X_new), which gives one number for each row of a 2-D array. `samples` is a (B, n) array of
integers: its row b lists the examples that model b is fitted on, with repeats.
"""

from collections.abc import Callable

import numpy as np

Predict = Callable[[np.ndarray], np.ndarray]
Fit = Callable[[np.ndarray, np.ndarray], Predict]


def bootstrap_samples(n: int, B: int, rng: np.random.Generator) -> np.ndarray:
    """Return B independent bootstrap samples of the rows 0..n-1, as a (B, n) array of indices.

    A sample is n independent draws, in each of which every row is equally likely. n, B >= 1.
    Draw from rng in any way. The order within a sample does not matter.

    >>> samples = bootstrap_samples(3, 500, np.random.default_rng(0))
    >>> samples.shape, np.unique(samples)
    ((500, 3), array([0, 1, 2]))
    """
    return rng.integers(n, size=(B, n))


def majority_vote(votes: np.ndarray) -> np.ndarray:
    """Return a most common label in each column of the (B, m) array `votes`, with shape (m,).

    Row b holds model b's labels for m examples. Labels are any integers. Break ties as you like.

    >>> majority_vote(np.array([[7, -1], [7, 2], [2, 2]]))
    array([7, 2])
    """
    labels = np.unique(votes)
    counts = [(votes == label).sum(axis=0) for label in labels]
    return labels[np.argmax(counts, axis=0)]


def fit_bagging(fit: Fit, X: np.ndarray, y: np.ndarray, samples: np.ndarray) -> Predict:
    """Fit one model to each sample, and return a function that gives their mean prediction.

    A row that a sample lists twice is passed to fit twice. Fit the models before you return, so
    that predicting never calls fit.

    >>> def fit_mean(X, y):
    ...     return lambda X_new: np.full(len(X_new), y.mean())
    >>> X, y = np.zeros((3, 1)), np.array([0.0, 3.0, 9.0])
    >>> fit_bagging(fit_mean, X, y, np.array([[0, 0, 1], [1, 2, 2]]))(X[:1])  # 1 and 7
    array([4.])
    """
    models = [fit(X[sample], y[sample]) for sample in samples]
    return lambda X_new: np.mean([predict(X_new) for predict in models], axis=0)


def out_of_bag_error(fit: Fit, X: np.ndarray, y: np.ndarray, samples: np.ndarray) -> float:
    """Return the mean squared error of the out-of-bag predictions.

    A row's out-of-bag prediction is the mean over the models whose samples leave that row out.
    A row that is in every sample has none, and is left out of the error. At least one row has one.

    >>> def fit_mean(X, y):
    ...     return lambda X_new: np.full(len(X_new), y.mean())
    >>> X, y = np.zeros((3, 1)), np.array([0.0, 3.0, 9.0])
    >>> out_of_bag_error(fit_mean, X, y, np.array([[0, 0, 1], [1, 2, 2]]))  # 7 for 0, 1 for 9
    56.5
    """
    totals, counts = np.zeros(len(y)), np.zeros(len(y))
    for sample in samples:
        left_out = np.bincount(sample, minlength=len(y)) == 0
        if left_out.any():
            totals[left_out] += fit(X[sample], y[sample])(X[left_out])
            counts += left_out
    scored = counts > 0
    return float(np.mean((totals[scored] / counts[scored] - y[scored]) ** 2))
