"""Overfitting: compare a model's error on its training rows with its error on other rows.

A learning method is a function fit(X, y) that returns a function predict(X_new). Each X has one
example in each row, and each y one number for each row. Models are fitted on X and y only.
Every error here is a mean squared error, with no factor 1/2. Targets may be integers, in any units.

You may use NumPy, the standard library and your earlier exercises. Leave the arguments unchanged.

Read docs/evaluation/overfitting.md first.
"""

from collections.abc import Callable

import numpy as np

Predict = Callable[[np.ndarray], np.ndarray]
Fit = Callable[[np.ndarray, np.ndarray], Predict]


def validation_curve(
    fits: list[Fit], X: np.ndarray, y: np.ndarray, X_val: np.ndarray, y_val: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Return (training_errors, validation_errors), each with one entry for each method in fits.

    Fit each method on (X, y). Score that model on (X, y) and on (X_val, y_val).

    >>> def fit_mean(X, y):
    ...     return lambda X_new: np.full(len(X_new), y.mean())
    >>> X, y = np.zeros((2, 1)), np.array([0.0, 4.0])
    >>> validation_curve([fit_mean], X, y, np.zeros((1, 1)), np.array([5.0]))
    (array([4.]), array([9.]))
    """
    raise NotImplementedError


def learning_curve(
    fit: Fit, X: np.ndarray, y: np.ndarray, X_val: np.ndarray, y_val: np.ndarray, sizes: list[int]
) -> tuple[np.ndarray, np.ndarray]:
    """Return (training_errors, validation_errors), each with one entry for each m in sizes.

    Fit on the first m rows of (X, y). Score that model on those m rows, and on all the validation
    rows. 1 <= m <= len(y), and the sizes may come in any order, and repeat.

    >>> def fit_mean(X, y):
    ...     return lambda X_new: np.full(len(X_new), y.mean())
    >>> X, y = np.zeros((2, 1)), np.array([0.0, 4.0])
    >>> learning_curve(fit_mean, X, y, np.zeros((1, 1)), np.array([5.0]), [1, 2])
    (array([0., 4.]), array([25.,  9.]))
    """
    raise NotImplementedError


def diagnose(training_error: float, validation_error: float, target: float) -> str:
    """Return "good", "underfitting" or "overfitting". An error of at most target is acceptable.

    A model is good if its validation error is acceptable. Otherwise it overfits if its training
    error is acceptable, and underfits if not even that is.

    >>> diagnose(0.1, 3.0, 0.5), diagnose(2.0, 3.0, 0.5), diagnose(0.1, 0.4, 0.5)
    ('overfitting', 'underfitting', 'good')
    """
    raise NotImplementedError


def select_and_test(
    fits: list[Fit],
    X: np.ndarray,
    y: np.ndarray,
    X_val: np.ndarray,
    y_val: np.ndarray,
    X_test: np.ndarray,
    y_test: np.ndarray,
) -> tuple[int, float]:
    """Return (best, test_error): the index of the winning method, and its model's test error.

    Fit each method on (X, y). The winner has the lowest validation error, and ties may go either
    way. Score the winner's model, still fitted on (X, y) only, on (X_test, y_test).

    >>> def always(value):
    ...     return lambda X, y: lambda X_new: np.full(len(X_new), value)
    >>> X, y = np.zeros((1, 1)), np.array([0.0])
    >>> select_and_test([always(0.0), always(3.0)], X, y, X, y + 2, X, y + 1)
    (1, 4.0)
    """
    raise NotImplementedError
