"""Gradient boosting: gradient descent on the predictions, with a fitted model as each step.

X is an (n, d) array with one example in each row. y and the scores F are (n,) arrays of floats.
A learning method is a function fit(X, targets) that returns a function predict(X_new), which gives
one number for each row. `loss` names what one example costs, and the objective is the sum:

    "squared"     (F - y)^2 / 2
    "logistic"    log(1 + exp(-y * F)), for labels -1.0 and +1.0

You may use NumPy, the standard library, scipy.special and your earlier exercises. Leave the
arguments unchanged.

Read docs/ensembles/gradient_boosting.md first.
"""

from collections.abc import Callable

import numpy as np

Predict = Callable[[np.ndarray], np.ndarray]
Fit = Callable[[np.ndarray, np.ndarray], Predict]


def initial_score(y: np.ndarray, loss: str) -> float:
    """Return the one score, shared by all the examples, that minimises the objective.

    For the logistic loss both labels occur, though one may be very rare.

    >>> initial_score(np.array([1.0, 2.0, 6.0]), "squared")
    3.0
    >>> round(initial_score(np.array([1.0, 1.0, -1.0]), "logistic"), 4)  # log(2)
    0.6931
    """
    raise NotImplementedError


def negative_gradient(y: np.ndarray, scores: np.ndarray, loss: str) -> np.ndarray:
    """Return minus the derivative of the objective by each score, with shape (n,).

    It must be finite for scores up to +-1000.

    >>> negative_gradient(np.array([1.0, -1.0]), np.array([3.0, 0.0]), "squared")
    array([-2., -1.])
    >>> negative_gradient(np.array([1.0, -1.0]), np.array([np.log(3), 0.0]), "logistic")
    array([ 0.25, -0.5 ])
    """
    raise NotImplementedError


def fit_gradient_boosting(
    fit: Fit, X: np.ndarray, y: np.ndarray, loss: str, rounds: int, step: float
) -> Predict:
    """Boost for `rounds` >= 0 rounds, and return the function that gives the score of each new row.

    Start from the initial score. In each round fit one model to all the rows, with the negative
    gradient as its targets, and add `step` times its prediction to the score. Run every round,
    whatever the units of y. Return scores for both losses, not labels or probabilities.

    >>> def fit(X, targets):  # Least squares through the origin.
    ...     return lambda X_new: X_new @ np.linalg.lstsq(X, targets)[0]
    >>> X, y = np.array([[-1.0], [1.0]]), np.array([1.0, 9.0])
    >>> fit_gradient_boosting(fit, X, y, "squared", 2, 0.5)(X)  # 5, and then halfway to y twice.
    array([2., 8.])
    """
    raise NotImplementedError
