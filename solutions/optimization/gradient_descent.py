"""Gradient descent: walk downhill in steps, of a fixed size or of one found by trial.

objective(w) returns (value, gradient) for a (d,) array w. The starting w may hold integers.
||g|| is the Euclidean norm, step > 0, tolerance >= 0 and max_iter >= 0. Any units may occur.
"""

from collections.abc import Callable

import numpy as np

Objective = Callable[[np.ndarray], tuple[float, np.ndarray]]


def gradient_descent(
    objective: Objective, w: np.ndarray, step: float, max_iter: int, tolerance: float
) -> np.ndarray:
    """Starting from w, repeatedly subtract step times the gradient, and return the last point.

    Stop at the first point, which may be the start, where ||gradient|| <= tolerance, or else after
    max_iter steps. Stop for no other reason, even if the value rises. One call of objective for
    each point is enough, and at most three are allowed.

    >>> gradient_descent(lambda w: (w @ w, 2 * w), np.array([8.0]), 0.25, 3, 0.0)  # 8, 4, 2, 1
    array([1.])
    """
    for _ in range(max_iter):
        gradient = objective(w)[1]
        if np.linalg.norm(gradient) <= tolerance:
            break
        w = w - step * gradient
    return w


def least_squares_descent(X: np.ndarray, y: np.ndarray, step: float, max_iter: int) -> np.ndarray:
    """Return w after max_iter steps of descent on 1/2 * ||Xw - y||^2, starting from zeros.

    X is (n, d), y is (n,) and the gradient is X^T (Xw - y). A step must cost O(nd). Either n or d
    may be in the thousands, so build no d by d array and no n by n array.

    >>> least_squares_descent(np.array([[1.0], [1.0]]), np.array([2.0, 6.0]), 0.25, 2)  # 0, 2, 3
    array([3.])
    """

    def objective(w: np.ndarray) -> tuple[float, np.ndarray]:
        residual = X @ w - y
        return residual @ residual / 2, X.T @ residual

    return gradient_descent(objective, np.zeros(X.shape[1]), step, max_iter, 0.0)


def backtrack(objective: Objective, w: np.ndarray, step: float) -> float:
    """Return the first a of step, step / 2, step / 4, ... that lowers the value by enough.

    With g the gradient at w, enough means f(w - a * g) <= f(w) - a / 2 * ||g||^2. That may take
    over 100 halvings. f is finite at w, but a trial value may be NaN, which is never enough.

    >>> backtrack(lambda w: (w @ w, 2 * w), np.array([3.0]), 1.5)  # 1.5 and 0.75 overshoot.
    0.375
    """
    value, gradient = objective(w)
    # Written with "not", because every comparison with NaN is false.
    while not objective(w - step * gradient)[0] <= value - step / 2 * (gradient @ gradient):
        step /= 2
    return step


def minimize(objective: Objective, w: np.ndarray, max_iter: int, tolerance: float) -> np.ndarray:
    """Like gradient_descent, with the same rule for stopping, but find each step by backtracking.

    The first search starts from a step of 1. Each later one starts from twice the last step taken.

    >>> minimize(lambda w: (w @ w / 16, w / 8), np.array([32.0]), 2, 0.0)  # Steps of 1 and 2.
    array([21.])
    """
    trial = 1.0
    for _ in range(max_iter):
        gradient = objective(w)[1]
        if np.linalg.norm(gradient) <= tolerance:
            break
        step = backtrack(objective, w, trial)
        w, trial = w - step * gradient, 2 * step
    return w
