"""One problem, solved by a reference and by scikit-learn."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from bench.timing import COURSE
from mlkata.reference import reference


@dataclass
class Race:
    ours: Callable[[], Any]
    #: Takes a tolerance, which a method with an exact answer ignores.
    theirs: Callable[[float], Any]
    #: For an iterative fit: the objective, and the share of f(0) by which either may miss.
    objective: Callable[[Any], float] | None = None
    accuracy: float = 1e-6


def solution(slug: str) -> Any:
    return reference(COURSE, COURSE.exercises[slug])
