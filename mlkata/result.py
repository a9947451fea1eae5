"""The outcome of a run. The terminal and every report format are views of these types."""

from typing import Literal

from msgspec import Struct

Status = Literal["passed", "failed", "todo", "blocked", "not_run"]


class Paragraph(Struct, frozen=True):
    """Part of an explanation. Code keeps its line breaks, so that it can be pasted."""

    kind: Literal["prose", "code", "advice"]
    text: str


class CheckResult(Struct):
    name: str
    function: str
    claim: str
    edge: bool
    status: Status
    explanation: list[Paragraph] = []
    mistake: str | None = None
    path: str | None = None
    line: int | None = None
    read: str | None = None
    #: False when the input was too large to show.
    pasteable: bool = True


class ExerciseResult(Struct):
    slug: str
    path: str
    checks: list[CheckResult] = []
    #: Set when the checks themselves broke, which says nothing about the learner's code.
    fault: str | None = None
    #: False when the verdict came from a limit or a crash, which another run may not meet.
    repeatable: bool = True
    advice: str | None = None

    @property
    def status(self) -> Status:
        return "blocked" if self.fault else _overall(self.checks)

    @property
    def functions(self) -> dict[str, list[CheckResult]]:
        grouped: dict[str, list[CheckResult]] = {}
        for check in self.checks:
            grouped.setdefault(check.function, []).append(check)
        return grouped

    @property
    def done(self) -> list[str]:
        return [name for name, checks in self.functions.items() if _overall(checks) == "passed"]

    @property
    def stops(self) -> list[CheckResult]:
        """For each unfinished function, the check at which it stopped."""
        unpassed = (
            [c for c in checks if c.status != "passed"] for checks in self.functions.values()
        )
        return [checks[0] for checks in unpassed if checks]


class Report(Struct):
    seed: int
    exercises: list[ExerciseResult]

    @property
    def current(self) -> ExerciseResult | None:
        """The first exercise that has not passed."""
        return next((result for result in self.exercises if result.status != "passed"), None)


def _overall(checks: list[CheckResult]) -> Status:
    found = {check.status for check in checks}
    worst_first: tuple[Status, ...] = ("failed", "blocked", "todo")
    return next((status for status in worst_first if status in found), "passed")
