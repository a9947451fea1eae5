"""Convexity: tests that can show that a function is not shaped like a bowl.

A point is a (d,) array of floats. f(w) takes one point and returns a number, and objective(w)
returns (value, gradient).

You may use NumPy, the standard library, scipy.linalg and your earlier exercises. Leave the
arguments unchanged.

Read docs/optimization/convexity.md first.
"""

from collections.abc import Callable

import numpy as np

Function = Callable[[np.ndarray], float]
Objective = Callable[[np.ndarray], tuple[float, np.ndarray]]


def chord_gap(f: Function, a: np.ndarray, b: np.ndarray, t: float) -> float:
    """Return how far f lies above its chord, a share t of the way from a to b, for 0 <= t <= 1.

    The chord is the straight line from the value f(a) at t = 0 to the value f(b) at t = 1. The
    result is negative where f lies below it.

    >>> chord_gap(lambda w: w @ w, np.array([0.0]), np.array([4.0]), 0.25)  # f is 1, the chord 4.
    -3.0
    """
    raise NotImplementedError


def lowest_curvature(objective: Objective, w: np.ndarray) -> tuple[float, np.ndarray]:
    """Return (curvature, direction): the Hessian's smallest eigenvalue at w, and its eigenvector.

    The direction has length 1 and either sign. If the eigenvalue is repeated, any of its
    eigenvectors will do. Estimate the Hessian by finite differences: the objective is smooth, and
    a step of 1e-5 suits it. Errors up to 1e-3 times the largest eigenvalue in size are allowed.

    >>> def saddle(w):
    ...     return w[0] ** 2 - 3 * w[1] ** 2, np.array([2 * w[0], -6 * w[1]])
    >>> curvature, direction = lowest_curvature(saddle, np.array([1.0, 1.0]))
    >>> print(round(curvature, 3), abs(direction).round(3))
    -6.0 [0. 1.]
    """
    raise NotImplementedError


def find_witness(f: Function, points: np.ndarray, tolerance: float) -> tuple[int, int] | None:
    """Return the indices (i, j) of two rows of points that prove that f is not convex, or None.

    A pair is a witness if, halfway between its two rows, f lies more than tolerance above the
    chord. Any witness will do, in either order. Return None only if no pair of rows is one.
    points is (m, d) with m >= 1, and tolerance > 0.

    >>> find_witness(lambda w: min(w @ w, 1), np.array([[0.0], [1.0], [4.0]]), 1e-9)
    (0, 2)
    """
    raise NotImplementedError
