"""Checking a gradient: measure the slopes of a function, and compare them with a formula.

w is an array of any shape, and may hold integers. f(w) takes an array of that shape and returns a
number. objective(w) returns (value, gradient). The step h > 0 is used as given.
"""

from collections.abc import Callable

import numpy as np

Function = Callable[[np.ndarray], float]
Objective = Callable[[np.ndarray], tuple[float, np.ndarray]]


def directional_derivative(f: Function, w: np.ndarray, v: np.ndarray, h: float) -> float:
    """Return the slope of t -> f(w + t * v) at 0, by a central difference from t = -h to t = h.

    v has the shape of w and any length, and is not normalised.

    >>> directional_derivative(lambda w: w[0] ** 3, np.array([2.0]), np.array([1.0]), 0.5)
    12.25
    """
    return float((f(w + h * v) - f(w - h * v)) / (2 * h))


def numerical_gradient(f: Function, w: np.ndarray, h: float) -> np.ndarray:
    """Return the central difference of f along each entry of w, as an array of the shape of w.

    >>> numerical_gradient(lambda w: w[0] ** 2 * w[1], np.array([3.0, 2.0]), 0.5)
    array([12.,  9.])
    """
    slopes = np.zeros(w.shape)
    for index in np.ndindex(w.shape):
        axis = np.zeros(w.shape)
        axis[index] = 1
        slopes[index] = directional_derivative(f, w, axis, h)
    return slopes


def gradient_error(objective: Objective, w: np.ndarray, h: float) -> float:
    """Return ||claimed - measured|| / (||claimed|| + ||measured||), which lies between 0 and 1.

    claimed is the gradient that objective returns at w, and measured is the numerical gradient of
    its value. Each norm is the root of the sum of the squares of all entries. Return 0 if both
    gradients are exactly zero. The result must not change if the objective is scaled by 1e-20.

    >>> gradient_error(lambda w: (w @ w, 3 * w), np.array([1.0]), 0.5)  # It should be 2 * w.
    0.2
    """
    claimed = objective(w)[1]
    measured = numerical_gradient(lambda point: objective(point)[0], w, h)
    size = np.linalg.norm(claimed) + np.linalg.norm(measured)
    return float(np.linalg.norm(claimed - measured) / size) if size > 0 else 0.0
