"""Claims about gradients, convexity and optimality."""

import zlib
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from mlkata.kit.calls import unshown
from mlkata.kit.expect import expect_at_most, expect_close
from mlkata.kit.failure import Failure

Value = Callable[[np.ndarray], float]
Objective = Callable[[np.ndarray], tuple[float, np.ndarray]]

# Small enough for a loss whose second derivative jumps, such as Huber's.
_STEP = 1e-6


def numeric_gradient(value: Value, w: np.ndarray) -> np.ndarray:
    """Central differences, for `w` of any shape."""
    slopes = np.zeros(w.shape)
    for index in np.ndindex(w.shape):
        step = np.zeros(w.shape)
        step[index] = _STEP * max(1.0, abs(float(w[index])))
        slopes[index] = (value(w + step) - value(w - step)) / (2 * step[index])
    return slopes


def expect_gradient(objective: Objective, w: np.ndarray, name: str = "gradient") -> None:
    """The gradient that `objective` returns is the slope of the value that it returns."""
    value, gradient = objective(w)
    # Rounding in the value, about 1e-16 of it, is divided by the step.
    rounding = 1e-3 * abs(value)
    with unshown():
        if _agrees_in_one_direction(objective, w, gradient, rounding):
            return
        slopes = numeric_gradient(lambda point: objective(point)[0], w)
    scale = np.abs(slopes).max(initial=1) + rounding
    expect_close(gradient, slopes, f"your {name}", "slope of your value", 1e-5, scale)


def _agrees_in_one_direction(
    objective: Objective, w: np.ndarray, gradient: np.ndarray, rounding: float
) -> bool:
    """Two calls in place of two for each entry.

    Every entry counts with a random weight, and the tolerance is a hundredth of that for one
    entry. So errors hide only if they cancel, to seven digits, by chance.
    """
    weights = np.random.default_rng(zlib.crc32(w.tobytes())).uniform(-0.5, 0.5, w.shape)
    direction = weights + np.copysign(0.5, weights)
    step = _STEP * direction
    slope = (objective(w + step)[0] - objective(w - step)[0]) / (2 * _STEP)
    scale = np.abs(gradient).max(initial=1) + rounding
    return bool(abs(slope - np.vdot(gradient, direction)) <= 1e-7 * scale)


def expect_subgradient(
    objective: Objective, w: np.ndarray, others: Iterable[np.ndarray] = ()
) -> None:
    """The plane through the value at `w` stays below the objective, so any subgradient passes.

    It is tried just beside `w` along each axis, and both at and on the way to `others`.
    """
    value, gradient = objective(w)
    axes = np.eye(w.size).reshape(-1, *w.shape)
    towards = [other - w for other in others]
    for step in [*(1e-4 * axes), *(-1e-4 * axes), *towards, *(1e-4 * far for far in towards)]:
        with unshown():
            there = objective(w + step)[0]
        plane = value + float(np.vdot(gradient, step))
        if plane > there + 1e-6 * np.linalg.norm(step) + 1e-11 * abs(value):
            rows = {"your subgradient": gradient, "at the point": w + step}
            rows_there = {"your value there": there, "your plane there": plane}
            raise Failure(
                "The plane that a subgradient gives never rises above the function.",
                rows | rows_there,
            )


def expect_convex(value: Value, a: np.ndarray, b: np.ndarray) -> None:
    """Between `a` and `b` the value stays on or below the chord."""
    at_a, at_b = value(a), value(b)
    for share in (0.5, 0.1, 0.9):
        with unshown():
            between = value((1 - share) * a + share * b)
        expect_at_most(
            f"The function rises above its chord, {share:.0%} of the way from the first point "
            "to the second.",
            your_value_there=between,
            the_chord_there=(1 - share) * at_a + share * at_b,
        )


def expect_minimum(
    value: Value, w: np.ndarray, best: np.ndarray, tolerance: float = 1e-6, name: str = "weights"
) -> None:
    """The objective at `w` is within `tolerance * f(0)` of that at the oracle's `best`."""
    if not is_minimum(value, w, best, tolerance):
        rows: dict[str, Any] = {
            f"your {name}": w,
            "a minimiser": best,
            "objective at yours": value(w),
            "smallest objective": value(best),
        }
        raise Failure("The objective can be made smaller.", rows, compared=(w, best))


def is_minimum(value: Value, w: np.ndarray, best: np.ndarray, tolerance: float = 1e-6) -> bool:
    # The floor is for problems whose objective at 0 is itself 0.
    return bool(value(w) - value(best) <= tolerance * max(value(np.zeros_like(best)), 1e-6))
