"""Whether two implementations did the same thing on an input."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from mlkata.kit.calls import current
from mlkata.kit.expect import close
from mlkata.kit.failure import Failure
from mlkata.kit.function import Function
from mlkata.kit.results import Predict


@dataclass(frozen=True)
class Raised:
    exception: str


def observe(function: Function, values: dict[str, Any], again: bool = False) -> Any:
    """What the function does on an input, as plain data. Only a lost process raises."""
    made = function.made_from(values)
    value = None
    try:
        answer = current().answer(made, again=again)
        value = answer.value
        value = _predictions(function.conform(made, answer, finite=False))
        return function.canonical(value)
    except Failure as failure:
        if failure.lost:
            raise
        return Raised(failure.fault.exception) if failure.fault else value
    except (ValueError, ArithmeticError):  # The canonical form of a result with NaN may not exist.
        return value


def alike(first: Any, second: Any, tolerance: float) -> bool:
    """Equal in structure and close in value, with NaN equal to NaN."""
    if isinstance(first, dict) and isinstance(second, dict):
        return first.keys() == second.keys() and all(
            alike(first[k], second[k], tolerance) for k in first
        )
    if isinstance(first, list | tuple) and isinstance(second, list | tuple):
        pairs = zip(first, second, strict=False)
        return len(first) == len(second) and all(alike(a, b, tolerance) for a, b in pairs)
    try:
        a, b = np.asarray(first), np.asarray(second)
    except ValueError:
        return False
    if a.dtype.kind in "biuf" and b.dtype.kind in "biuf":
        if a.shape != b.shape or (np.isnan(a) != np.isnan(b)).any():
            return False
        known = ~np.isnan(b)
        scale = np.abs(b[np.isfinite(b)].astype(float)).max(initial=0) + 1e-6
        return close(a[known], b[known], tolerance, scale)
    return a.shape == b.shape and bool(np.all(a == b))


def _predictions(value: Any) -> Any:
    if isinstance(value, Predict):
        try:
            return value(value.spec.probe)
        except Failure as failure:
            if failure.fault:
                raise
            return value.function(value.spec.probe)  # A wrong shape is behaviour too.
    if isinstance(value, list | tuple):
        return type(value)(_predictions(item) for item in value)
    if isinstance(value, dict):
        return {key: _predictions(item) for key, item in value.items()}
    return value
