"""Judges one exercise file in a child process."""

import traceback
from threading import Event

from mlkata.bridge.code import CodeFault
from mlkata.bridge.remote import RemoteCode
from mlkata.child.messages import Confinement, Fault, Load
from mlkata.course import Course, Exercise
from mlkata.errors import CourseError, UsageError
from mlkata.judge import suite
from mlkata.judge.explain import explain_fault
from mlkata.judge.shared_checks import all_checks
from mlkata.judge.verdict import Examiner, outcome, stopped
from mlkata.kit.function import Function
from mlkata.result import CheckResult, ExerciseResult, Paragraph
from mlkata.text import printable

_SLOW_SECONDS = 10


def judge(
    course: Course,
    load: Load,
    seed: int,
    confinement: Confinement | None = None,
    cancel: Event | None = None,
) -> ExerciseResult:
    """Never raises for a fault in the checks: that is recorded, and costs only this exercise."""
    exercise = course.exercises[load.slug]
    result = ExerciseResult(load.slug, load.sources[load.slug].shown)
    try:
        functions = suite.functions(course, exercise)
        if load.sources[load.slug].missing:
            result.checks = [outcome(check, "todo") for f in functions for check in all_checks(f)]
        else:
            # A machine that is short of memory kills the child first, whoever is to blame.
            for _ in range(2):
                result = ExerciseResult(result.slug, result.path)
                with RemoteCode(load, confinement, cancel) as code:
                    _examine(exercise, functions, code, seed, result)
                if not code.was_killed:
                    break
    except UsageError:
        raise
    except Exception as error:
        detail = str(error) if isinstance(error, CourseError) else traceback.format_exc(limit=-3)
        result.fault, result.repeatable = printable(detail), False
    return result


def _examine(
    exercise: Exercise,
    functions: list[Function],
    code: RemoteCode,
    seed: int,
    result: ExerciseResult,
) -> None:
    loaded = None
    for position, function in enumerate(functions):
        code.start_function()
        try:
            if loaded is None or code.lost:
                loaded = code.load()
        except CodeFault as error:
            for rest in functions[position:]:
                result.checks += stopped(rest, [], not_imported(rest, error.fault, result.path))
            result.repeatable &= not code.lost
            return
        result.checks += Examiner(exercise, code, seed, result.path, loaded).examine(function)
        result.repeatable &= not code.lost
        if function.name in result.done and code.busy_seconds > _SLOW_SECONDS:
            result.advice = (
                f"{function.name} is right but slow. Whole-array operations in place of Python "
                "loops, or stopping once nothing changes, would speed it up."
            )


def not_imported(function: Function, fault: Fault, path: str) -> CheckResult:
    """The result that every function of a file gets when the file does not run."""
    result = outcome(all_checks(function)[0], "blocked" if fault.kind == "blocked" else "failed")
    result.claim = "The file can be imported."
    result.path = path
    result.line = next((frame.line for frame in reversed(fault.frames) if frame.path == path), 1)
    result.explanation = explain_fault(fault)
    if fault.kind != "refused" and len(fault.frames) > 1:
        note = 'This ran on import. Put your own experiments under if __name__ == "__main__":'
        result.explanation.append(Paragraph("prose", note))
    return result
