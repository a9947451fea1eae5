"""AdaBoost: fit weak classifiers in turn, each to the examples that the others find hard.

X is an (n, d) array with one example in each row, and y is (n,) with labels -1.0 and +1.0. The
weights of the examples are an (n,) array that sums to 1. A weak learner is a function
fit(X, y, weights) that returns a function predict(X_new), which gives -1.0 or +1.0 for each row.
Its error is the total weight of the examples that it gets wrong.

You may use NumPy, the standard library and your earlier exercises. Leave the arguments unchanged.

Read docs/ensembles/adaboost.md first.
"""

from collections.abc import Callable

import numpy as np

Predict = Callable[[np.ndarray], np.ndarray]
WeightedFit = Callable[[np.ndarray, np.ndarray, np.ndarray], Predict]


def learner_weight(error: float) -> float:
    """Return the alpha that minimises (1 - error) * exp(-alpha) + error * exp(alpha).

    1e-12 <= error <= 1 - 1e-6. Be accurate to six digits throughout: do not clip or add an epsilon.

    >>> round(learner_weight(0.1), 4)  # log(3)
    1.0986
    """
    raise NotImplementedError


def reweight(
    weights: np.ndarray, y: np.ndarray, predictions: np.ndarray, alpha: float
) -> np.ndarray:
    """Return new weights that are proportional to weights * exp(-alpha * y * predictions).

    They sum to 1, and each is accurate to six digits, however small. -20 <= alpha <= 20.

    >>> reweight(np.full(4, 0.25), np.ones(4), np.array([1.0, 1.0, 1.0, -1.0]), np.log(2) / 2)
    array([0.2, 0.2, 0.2, 0.4])
    """
    raise NotImplementedError


def fit_adaboost(fit: WeightedFit, X: np.ndarray, y: np.ndarray, rounds: int) -> Predict:
    """Boost for `rounds` >= 1 rounds, and return the score F(X_new) = sum of alpha * h(X_new).

    Return the score itself, not its sign. Start from equal weights. In each round fit one model h
    to all the rows, find alpha from its error, and reweight. The error is never above 1/2. If a
    model makes no mistake at all, stop and return that model alone, so that F is -1 or +1.
    Any other error, however small, is used as it is.

    >>> def fit(X, y, weights):  # Predicts the label that has more weight.
    ...     return lambda X_new: np.full(len(X_new), np.sign(weights @ y))
    >>> X, y = np.zeros((5, 1)), np.array([1.0, 1.0, 1.0, 1.0, -1.0])
    >>> fit_adaboost(fit, X, y, 1)(X[:1]).round(4)  # The error is 1/5, so alpha is log(2).
    array([0.6931])
    """
    raise NotImplementedError
