"""Cross-validation: score a learning method on rows that it has not seen.

A learning method is a function fit(X, y) that returns a function predict(X_new). Both take a
2-D array with one example in each row, and predict gives one number for each row.

You may use NumPy, the standard library and your earlier exercises. Leave the arguments unchanged.

Read docs/evaluation/cross_validation.md first.
"""

from collections.abc import Callable

import numpy as np

Predict = Callable[[np.ndarray], np.ndarray]
Fit = Callable[[np.ndarray, np.ndarray], Predict]
Folds = list[tuple[np.ndarray, np.ndarray]]


def kfold_indices(n: int, k: int, rng: np.random.Generator) -> Folds:
    """Split the rows 0..n-1 at random into k folds, and return k pairs (train, validation).

    Both are arrays of row indices, in any order. Each row is in exactly one validation set, the
    sizes of those sets differ by at most 1, and each train set holds all the other rows.
    2 <= k <= n. Shuffle with rng, so that any two rows can end up in the same fold.

    >>> folds = kfold_indices(5, 2, np.random.default_rng(0))
    >>> sorted((len(train), len(validation)) for train, validation in folds)
    [(2, 3), (3, 2)]
    """
    raise NotImplementedError


def cross_validate(fit: Fit, X: np.ndarray, y: np.ndarray, folds: Folds) -> float:
    """Return the mean over the folds of each fold's mean squared validation error.

    For each (train, validation) pair, fit a new model on the train rows only and score it on the
    validation rows. Each fold counts equally, whatever its size. X is (n, d) and y is (n,).
    The folds may come from anywhere, so a row may be in neither part of a pair.

    >>> def fit_mean(X, y):
    ...     return lambda X_new: np.full(len(X_new), y.mean())
    >>> folds = [(np.array([0, 1]), np.array([2])), (np.array([2]), np.array([0, 1]))]
    >>> cross_validate(fit_mean, np.zeros((3, 1)), np.array([0.0, 2.0, 4.0]), folds)  # 9 and 10
    9.5
    """
    raise NotImplementedError
