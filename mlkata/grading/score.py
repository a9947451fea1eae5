"""Points. They go by function, and the maximum depends on the assignment alone."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from mlkata.course import Course
from mlkata.result import CheckResult, ExerciseResult, Report


@dataclass(frozen=True)
class Mark:
    """The points for one function, and the check at which it stopped."""

    slug: str
    function: str
    score: int
    max_score: int
    stop: CheckResult | None
    fault: str | None

    @property
    def name(self) -> str:
        return f"{self.slug}: {self.function}"

    @property
    def passed(self) -> bool:
        return not (self.stop or self.fault)


@dataclass(frozen=True)
class Grade:
    course: Course
    report: Report
    #: The command that gives this grade again.
    reproduce: str
    #: What was odd about the submitted files.
    notes: list[str]

    @cached_property
    def marks(self) -> list[Mark]:
        return [mark for result in self.report.exercises for mark in _marks(self.course, result)]

    @property
    def score(self) -> int:
        return sum(mark.score for mark in self.marks)

    @property
    def max_score(self) -> int:
        return sum(mark.max_score for mark in self.marks)

    def points(self, slug: str) -> tuple[int | None, int]:
        """An exercise's score, which is None if its checks broke, and its maximum."""
        own = [mark for mark in self.marks if mark.slug == slug]
        score = None if any(mark.fault for mark in own) else sum(mark.score for mark in own)
        return score, sum(mark.max_score for mark in own)

    @property
    def fault(self) -> str | None:
        """Set if the grader broke, and the score is then not the student's."""
        faults = [
            f"{result.slug}: {result.fault}" for result in self.report.exercises if result.fault
        ]
        return "\n".join(faults) or None


def _marks(course: Course, result: ExerciseResult) -> Iterator[Mark]:
    stops = {stop.function: stop for stop in result.stops}
    for function, points in course.exercises[result.slug].points.items():
        stop = stops.get(function)
        # Core checks come first, so a function that stops at an edge check has passed them all.
        half_marks = points // 2 if stop and stop.edge and stop.status == "failed" else 0
        score = 0 if result.fault else half_marks if stop else points
        yield Mark(result.slug, function, score, points, stop, result.fault)
