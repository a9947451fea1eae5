"""Marks a function as an independent source of right answers."""

import warnings
from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec, TypeVar

import numpy as np

from mlkata.errors import CourseError
from mlkata.kit.calls import content_key, copied

P = ParamSpec("P")
T = TypeVar("T")

#: A newer library's notice of a future change must not stop a learner. The tests empty this.
TOLERATED: list[type[Warning]] = [DeprecationWarning, FutureWarning, PendingDeprecationWarning]
_REMEMBERED = 512


def oracle(function: Callable[P, T]) -> Callable[P, T]:
    """Remember the answers, and blame any error or warning on the course and not the learner.

    Never pass it a learner's result.
    """
    answers: dict[bytes | None, Any] = {}

    @wraps(function)
    def consult(*args: P.args, **kwargs: P.kwargs) -> T:
        key = content_key([*args, kwargs])
        if key is None or key not in answers:
            if len(answers) >= _REMEMBERED:
                del answers[next(iter(answers))]
            try:
                with (
                    warnings.catch_warnings(action="error"),
                    np.errstate(all="warn", under="ignore"),
                ):
                    for notice in TOLERATED:
                        warnings.simplefilter("ignore", notice)
                    answers[key] = function(*args, **kwargs)
            except Exception as error:
                raise CourseError(f"the oracle {function.__name__} failed: {error!r}") from error
        answer: T = copied(answers[key])
        return answer

    return consult
