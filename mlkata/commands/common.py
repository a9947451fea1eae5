"""Steps that several commands take."""

from argparse import Namespace
from collections.abc import Callable
from pathlib import Path

from mlkata.child.messages import Confinement
from mlkata.course import Course, Exercise
from mlkata.errors import UsageError
from mlkata.files import write_atomically
from mlkata.reports.terminal import Terminal
from mlkata.result import ExerciseResult, Report
from mlkata.run import running
from mlkata.submission import Files, Submission


def open_submission(arguments: Namespace) -> Submission:
    course = Course.find(arguments.course)
    return Submission(course, exercises_folder(course, arguments.exercises))


def exercises_folder(course: Course, given: Path | None) -> Path:
    if given is None:
        if not course.state:
            raise UsageError("This folder is not a workspace. Make one with: mlkata init DIR")
        return course.root / "exercises"
    if given.is_dir():
        return given
    if given.parts == ("solutions",) and (course.root / given).is_dir():
        return course.root / given
    raise UsageError(f"{given} is not a folder. Give the folder that holds the exercise files.")


def terminal_for(course: Course, arguments: Namespace) -> Terminal:
    options = [f"--exercises={arguments.exercises}"] * bool(arguments.exercises)
    return Terminal(course, options + [f"--seed={arguments.seed}"] * bool(arguments.seed))


def collect(
    terminal: Terminal,
    submission: Files,
    exercises: list[Exercise],
    seed: int,
    use_cache: bool = True,
    on_result: Callable[[ExerciseResult], None] = lambda result: None,
    confinement: Confinement | None = None,
) -> Report:
    """Run the exercises, with progress on the terminal."""
    report = Report(seed, [])
    with running(submission, exercises, seed, use_cache, confinement) as results:
        for number, exercise in enumerate(exercises, 1):
            position = f" ({number} of {len(exercises)})" * (len(exercises) > 1)
            with terminal.waiting(f"Checking {exercise.slug}{position}"):
                report.exercises.append(next(results))
            on_result(report.exercises[-1])
    return report


def named_or_current(arguments: Namespace, terminal: Terminal, submission: Submission) -> Exercise:
    """The exercise that was named, or else the first that has not passed."""
    course = submission.course
    if arguments.slug:
        return course.exercise(arguments.slug)
    with (
        running(submission, course.select([]), arguments.seed) as results,
        terminal.waiting("Finding your place"),
    ):
        for result in results:
            if result.status != "passed":
                return course.exercises[result.slug]
    raise UsageError("Every exercise has passed, so name the one that you mean.")


def check_report_path(path: Path | None) -> None:
    """Refuse before the run, and never let a slip such as `--json ridge.py` destroy work."""
    if path and path.is_dir():
        raise UsageError(f"{path} is a folder. Give the name of a file for the report.")
    if path and path.resolve().suffix.casefold() in {".py", ".ipynb", ".toml"}:
        raise UsageError(
            f"A report would overwrite {path}. Give another name, such as report.json."
        )


def write_report(path: Path, content: bytes) -> None:
    try:
        write_atomically(path, content)
    except OSError as error:
        raise UsageError(f"Cannot write {path}: {error.strerror}.") from None
