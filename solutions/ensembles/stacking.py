"""Stacking and blending: learn how to combine the predictions of several models.

X is an (n, d) array with one example in each row, and y is (n,). A learning method is a function
fit(X, y) that returns a function predict(X_new), which gives one number for each row of a 2-D
array. `fits` is a list of B >= 1 such methods, for the base models. `fit_meta` is one more, whose
features are the base models' predictions: column b comes from fits[b], and there are no others.

`folds` is a list of pairs (train, validation) of row indices. They are in no particular order, and
each row is in exactly one validation set. Use each train set as it is given.
"""

from collections.abc import Callable

import numpy as np

Predict = Callable[[np.ndarray], np.ndarray]
Fit = Callable[[np.ndarray, np.ndarray], Predict]
Folds = list[tuple[np.ndarray, np.ndarray]]


def out_of_fold_predictions(
    fits: list[Fit], X: np.ndarray, y: np.ndarray, folds: Folds
) -> np.ndarray:
    """Return the (n, B) array Z in which Z[i, b] is a prediction for X[i] by the method fits[b].

    That model is fitted on the train rows of the fold whose validation set holds i. X and y may
    hold integers, but the predictions need not be whole.

    >>> def fit_mean(X, y):
    ...     return lambda X_new: np.full(len(X_new), y.mean())
    >>> folds = [(np.array([0, 2]), np.array([1])), (np.array([1]), np.array([2, 0]))]
    >>> out_of_fold_predictions([fit_mean], np.zeros((3, 1)), np.array([0.0, 8.0, 4.0]), folds).T
    array([[8., 2., 8.]])
    """
    Z = np.empty((len(y), len(fits)))
    for train, validation in folds:
        Z[validation] = _columns([fit(X[train], y[train]) for fit in fits], X[validation])
    return Z


def fit_stacking(
    fits: list[Fit], fit_meta: Fit, X: np.ndarray, y: np.ndarray, folds: Folds
) -> Predict:
    """Fit the meta-model to the out-of-fold predictions, and return the stack's predictor.

    For new rows, the meta-model is fed by base models that are fitted on all the rows. Fit
    everything before you return.

    >>> def fit_mean(X, y):
    ...     return lambda X_new: np.full(len(X_new), y.mean())
    >>> def fit_meta(Z, y):
    ...     return lambda Z_new: Z_new @ np.linalg.lstsq(Z, y)[0]
    >>> X, y, folds = np.zeros((2, 1)), np.array([1.0, 3.0]), [([0], [1]), ([1], [0])]
    >>> fit_stacking([fit_mean], fit_meta, X, y, folds)(X)  # The weight 0.6 times the mean 2.
    array([1.2, 1.2])
    """
    meta = fit_meta(out_of_fold_predictions(fits, X, y, folds), y)
    models = [fit(X, y) for fit in fits]
    return lambda X_new: meta(_columns(models, X_new))


def fit_blending(
    fits: list[Fit],
    fit_meta: Fit,
    X: np.ndarray,
    y: np.ndarray,
    train: np.ndarray,
    holdout: np.ndarray,
) -> Predict:
    """Fit the base models on the rows `train` and the meta-model on the rows `holdout`.

    Both are arrays of row indices, with none in common. Return the blend's predictor, in which
    those same base models feed the meta-model: do not refit them. Fit everything before you return.

    >>> def fit_mean(X, y):
    ...     return lambda X_new: np.full(len(X_new), y.mean())
    >>> def fit_meta(Z, y):
    ...     return lambda Z_new: Z_new @ np.linalg.lstsq(Z, y)[0]
    >>> X, y = np.zeros((3, 1)), np.array([1.0, 3.0, 8.0])
    >>> fit_blending([fit_mean], fit_meta, X, y, np.array([0, 1]), np.array([2]))(X)  # 4 times 2.
    array([8., 8., 8.])
    """
    models = [fit(X[train], y[train]) for fit in fits]
    meta = fit_meta(_columns(models, X[holdout]), y[holdout])
    return lambda X_new: meta(_columns(models, X_new))


def _columns(models: list[Predict], X: np.ndarray) -> np.ndarray:
    return np.column_stack([predict(X) for predict in models])
