"""Assertions that show the learner what was compared."""

from typing import Any

import numpy as np

from mlkata.errors import CourseError
from mlkata.kit.failure import Failure


def expect(condition: Any, summary: str, **rows: Any) -> None:
    """Fail unless the condition holds everywhere. Each keyword labels a value to show."""
    if not np.all(condition):
        raise Failure(summary, {label.replace("_", " "): value for label, value in rows.items()})


def close(got: Any, want: Any, tolerance: float = 1e-6, scale: Any = None) -> bool:
    """Whether the values differ by at most `tolerance * scale`.

    The scale may be an array. By default it is the largest wanted size, or 1 if that is larger.
    """
    got, want = np.asarray(got, dtype=float), np.asarray(want, dtype=float)
    if got.shape != want.shape:
        return False
    if scale is None:
        scale = np.abs(want[np.isfinite(want)]).max(initial=1)
    with np.errstate(invalid="ignore", over="ignore"):
        return bool(((got == want) | (np.abs(got - want) <= tolerance * scale)).all())


def expect_close(
    got: Any,
    want: Any,
    yours: str = "your result",
    versus: str = "expected",
    tolerance: float = 1e-6,
    scale: Any = None,
    summary: str = "",
) -> None:
    """Fail unless `close`. `yours` and `versus` label the two values."""
    if np.ndim(want) == 0:
        want = np.broadcast_to(want, np.shape(got))
    if not close(got, want, tolerance, scale):
        if yours == versus:
            raise CourseError("the two labels of a comparison must differ")
        raise Failure(summary, {yours: got, versus: want}, compared=(got, want))


def expect_equal(
    got: Any, want: Any, yours: str = "your result", versus: str = "expected", summary: str = ""
) -> None:
    """For labels, indices and counts, which must match exactly."""
    if not np.array_equal(got, want):
        raise Failure(summary, {yours: got, versus: want}, compared=(got, want))


def expect_at_most(summary: str, tolerance: float = 1e-6, **pair: Any) -> None:
    """Fail if the first keyword's value passes the second's by more than rounding."""
    small, large = pair.values()
    slack = tolerance * np.maximum(np.abs(large), 1)
    expect(np.less_equal(small, large + slack), summary, **pair)
