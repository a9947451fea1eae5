"""Runs the checks under plain pytest, with the learner's file in the same process.

So `breakpoint()`, `--pdb` and an IDE's debugger work. There are no time or memory limits here.
"""

import sys
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any, NoReturn
from unittest import mock

import pytest

from mlkata.bridge.code import CodeFault, LocalCode
from mlkata.commands.common import exercises_folder
from mlkata.course import Course, Exercise
from mlkata.errors import UsageError
from mlkata.judge import suite
from mlkata.judge.exercise import not_imported
from mlkata.judge.shared_checks import all_checks
from mlkata.judge.verdict import Examiner
from mlkata.kit.calls import Attempt
from mlkata.kit.failure import Failure
from mlkata.kit.function import Check
from mlkata.reports import wording
from mlkata.result import CheckResult
from mlkata.submission import Submission


class CheckFailed(Exception):
    pass


def _raise(failed: CheckFailed, arguments: dict[str, Any]) -> NoReturn:
    """Otherwise --pdb opens here, where its `args` command shows the failing call's arguments."""
    raise failed


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("mlkata")
    group.addoption("--exercises", type=Path, metavar="DIR", help="the folder of exercise files")
    group.addoption("--seed", type=int, default=0, metavar="N", help="draw other inputs")


def pytest_pycollect_makemodule(
    module_path: Path, parent: pytest.Collector
) -> pytest.Module | None:
    if module_path.parent.parent.name != "checks":
        return None
    course = Course.at(module_path.parents[2])
    for exercise in course.exercises.values():
        if course.root / exercise.check_file == module_path.resolve():
            return ExerciseChecks.from_parent(
                parent, path=module_path, course=course, exercise=exercise
            )
    return None


class ExerciseChecks(pytest.Module):
    def __init__(self, *, course: Course, exercise: Exercise, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.course = course
        self.exercise = exercise

    def collect(self) -> Iterator[pytest.Item]:
        for function in suite.functions(self.course, self.exercise):
            for check in all_checks(function):
                yield CheckItem.from_parent(self, name=f"{function.name}-{check.name}", check=check)

    @cached_property
    def submission(self) -> Submission:
        try:
            return Submission(
                self.course, exercises_folder(self.course, self.config.getoption("exercises"))
            )
        except UsageError as error:
            pytest.exit(str(error), pytest.ExitCode.USAGE_ERROR)


class CheckItem(pytest.Item):
    parent: ExerciseChecks

    def __init__(self, *, check: Check, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.check = check

    def runtest(self) -> None:
        code = LocalCode(self.parent.submission.load(self.parent.exercise))
        # os._exit would end pytest itself, and with status 0 that would look like a pass.
        with mock.patch("os._exit", sys.exit):
            result, failure = self._result(code)
        if result.status == "passed":
            return
        text = wording.message(self.parent.course, self.parent.exercise.slug, result)
        headline = wording.headline(result)
        failed = CheckFailed(
            f"{result.function}: {headline}\n{result.path}:{result.line}\n\n{text}"
        )
        # With the traceback of the learner's own exception, --pdb opens in the learner's frame.
        failed.__traceback__ = getattr(code.host.last_error, "__traceback__", None)
        _raise(failed, failure.calls[-1].arguments if failure and failure.calls else {})

    def _result(self, code: LocalCode) -> tuple[CheckResult, Failure | None]:
        exercise, function = self.parent.exercise, self.check.function
        path = self.parent.submission.shown(self.parent.submission.name(exercise))
        try:
            examiner = Examiner(exercise, code, self.config.getoption("seed"), path, code.load())
        except CodeFault as error:
            return not_imported(function, error.fault, path), None
        attempt = Attempt(code, only=function.name)
        return examiner.unwritten(function) or examiner.run(self.check, attempt), examiner.failure

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        return (
            str(excinfo.value)
            if isinstance(excinfo.value, CheckFailed)
            else super().repr_failure(excinfo)
        )

    def reportinfo(self) -> tuple[Path, int | None, str]:
        code = getattr(self.check.body, "__code__", self.check.function.returns.__code__)
        return self.path, code.co_firstlineno - 1, self.name
