"""Early stopping: regularise a model by not training it to the end.

X is (n, d), y is (n,) and w is (d,). All hold floats. Iterate t is the weights after t steps, so
iterate 0 is the start.

You may use NumPy, the standard library, scipy.linalg and your earlier exercises. Leave the
arguments unchanged.

Read docs/regression/early_stopping.md first.
"""

from collections.abc import Callable

import numpy as np


def descent_path(X: np.ndarray, y: np.ndarray, step: float, steps: int) -> np.ndarray:
    """Return the (steps + 1, d) iterates of gradient descent on 1/2 * ||Xw - y||^2, from w = 0.

    Each step subtracts step times the gradient, even if that diverges. The error is a sum over the
    examples. steps >= 0, and X may have any shape and rank.

    >>> descent_path(np.array([[1.0]]), np.array([8.0]), 0.5, 2)
    array([[0.],
           [4.],
           [6.]])
    """
    raise NotImplementedError


def shrinkage_factors(s: np.ndarray, step: float, t: int) -> np.ndarray:
    """Return the share of the least-squares weight that iterate t has reached, in each direction.

    s is a 1-D array of singular values of X, and t >= 0. Each step multiplies the share that is
    still missing by 1 - step * s^2, which may be negative. At the start all of it is missing.

    >>> shrinkage_factors(np.array([2.0, 1.0]), 0.25, 2)
    array([1.    , 0.4375])
    """
    raise NotImplementedError


def early_stop(
    update: Callable[[np.ndarray], np.ndarray],
    error: Callable[[np.ndarray], float],
    w: np.ndarray,
    patience: int,
    max_steps: int,
) -> tuple[np.ndarray, int]:
    """Train from w, and return (best_w, best_t): the best iterate that was seen, and its number.

    update(w) returns the next iterate, and error(w) an iterate's validation error. An iterate
    improves if its error is strictly below all earlier ones, and the start counts as one of those.
    Stop after patience >= 1 steps in a row that do not improve, or after max_steps >= 0 steps.
    Call update once for each step.

    >>> early_stop(lambda w: w + 1, lambda w: abs(w[0] - 7), np.array([4.0]), 2, 100)
    (array([7.]), 3)
    """
    raise NotImplementedError
