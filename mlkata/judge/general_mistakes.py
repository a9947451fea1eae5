"""Mistakes that can occur in any function, and need no entry in a catalogue."""

from collections.abc import Callable
from typing import Any

import numpy as np

from mlkata.kit.expect import close
from mlkata.kit.failure import Failure

ADVICE = {
    "missing_return": (
        "The function returns nothing. End it with a return statement, on every path."
    ),
    "results_swapped": (
        "The two results are in the wrong order. Compare your return with the docstring."
    ),
    "extra_axis": (
        "The result has an extra axis of length 1, like (n, 1) for (n,). "
        "Drop it, or avoid making it."
    ),
    "axis_dropped": (
        "An axis of length 1 is lost, as np.squeeze or a single index does. "
        "Keep every axis, even for one row or one column."
    ),
    "solver_report": "You return SciPy's whole report on the search. The minimiser is its .x.",
    "transposed": "The result is transposed. Check which axis runs over the rows.",
    "overflow": (
        "A number overflowed, as exp does above 709 and as a diverging loop does. "
        "Rearrange the formula so that no step is huge."
    ),
    "division_by_zero": (
        "There is a division by zero or a logarithm of zero. "
        "Find the case in which that can happen."
    ),
    "array_in_condition": (
        "A whole array stands where one True or False is needed, as in an if, an and, or "
        "max(a, b). "
        "To decide entry by entry, use np.where or np.maximum."
    ),
    "argument_changed": (
        "An argument is changed in place, by an operator such as -= or by assigning to its "
        "entries. "
        "Work on a copy."
    ),
    "ignores_rng": (
        "The randomness does not all come from rng. "
        "Draw from it, not from np.random or a new generator."
    ),
    "state_between_calls": (
        "The function remembers earlier calls: it is right after a fresh start and wrong later. "
        "Look for a global variable, a cache or a mutable default argument."
    ),
    "sign_flipped": "The sign is flipped. Check the order of each subtraction.",
    "factor_2": (
        "The answer is twice too large. Look for a missing 1/2, or a 2 that it should cancel."
    ),
    "factor_half": (
        "The answer is half of what it should be. Look for a 1/2 too many, or a missing 2."
    ),
    "factor_n": (
        "The answer is n times too large, for n rows. You may have a sum where a mean belongs."
    ),
    "factor_1_over_n": (
        "The answer is n times too small, for n rows. You may have a mean where a sum belongs."
    ),
    "squared": "The answer is the square of the right one. Look for a missing square root.",
    "square_root": "The answer is the square root of the right one. Leave the root out.",
    "inexact": (
        "The answer is right to three digits, but not to all. Look for a small constant that you "
        "add, rounding, single precision, or a loop that stops too soon."
    ),
    "integer_truncation": (
        "The fractions are cut off. "
        "Look for // in place of /, or floats stored in an array of integers."
    ),
}

# What the right answer becomes under each mistake, given the number of rows.
_DISTORTIONS: dict[str, Callable[[np.ndarray, int], Any]] = {
    "sign_flipped": lambda want, n: -want,
    "factor_2": lambda want, n: 2 * want,
    "factor_half": lambda want, n: want / 2,
    "factor_n": lambda want, n: want * n,
    "factor_1_over_n": lambda want, n: want / n,
    "squared": lambda want, n: want**2,
    "square_root": lambda want, n: np.sqrt(want),
    "transposed": lambda want, n: want.T,
    "integer_truncation": lambda want, n: np.trunc(want.round(9)),
}
# One or two wrong numbers can be in a simple ratio by chance.
_MIN_EVIDENCE = 4


def general_mistake(failures: list[Failure], tolerance: float) -> str | None:
    """The one general mistake that explains every one of these failures."""
    stated = {failure.diagnosis for failure in failures}
    if stated != {None}:
        return stated.pop() if len(stated) == 1 else None
    if len(failures) < _MIN_EVIDENCE:
        return None
    # Zeros alone look like truncation, whatever their cause.
    if not any(failure.compared and np.any(failure.compared[0]) for failure in failures):
        return None
    fitting = set.intersection(*(_distortions(failure, tolerance) for failure in failures))
    return fitting.pop() if len(fitting) == 1 else None


def _distortions(failure: Failure, tolerance: float) -> set[str]:
    if failure.compared is None or not failure.calls:
        return set()
    try:
        got, want = (np.asarray(value, dtype=float) for value in failure.compared)
    except (TypeError, ValueError):
        return set()
    n = _rows(failure.calls[0].arguments)
    with np.errstate(all="ignore"):
        # A distortion must explain the error, not merely be as near as the right answer is.
        error = np.abs(got - want).max(initial=0) if got.shape == want.shape else np.inf
        if 0 < error < 1e-3 * np.abs(want).max(initial=0):
            return {"inexact"}
        allowed = min(max(tolerance, 1e-4) * np.abs(got).max(initial=0), error / 10)
        return {
            name
            for name, distort in _DISTORTIONS.items()
            if close(distort(want, n), got, 1, allowed)
        }


def _rows(arguments: dict[str, Any]) -> int:
    """The number of examples: the length of X or y, or else of the first array."""
    ordered = [arguments.get("X"), arguments.get("y"), *arguments.values()]
    return next((len(a) for a in ordered if isinstance(a, np.ndarray) and a.ndim and a.size), 1)
