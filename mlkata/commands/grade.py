"""mlkata grade"""

import shlex
from argparse import Namespace
from collections.abc import Callable
from functools import partial
from pathlib import Path

from mlkata.cache import digest
from mlkata.commands.common import check_report_path, collect, exercises_folder, write_report
from mlkata.course import Course, Exercise
from mlkata.errors import UsageError
from mlkata.grading.sandbox import confinement_for
from mlkata.grading.score import Grade
from mlkata.grading.upload import Upload, entries_at
from mlkata.reports import feedback, github, json_report, junit, platforms
from mlkata.reports.terminal import Terminal
from mlkata.result import ExerciseResult, Report
from mlkata.submission import shown_path

_FORMATS: dict[str, Callable[[Grade], bytes]] = {
    "json": lambda grade: json_report.encode(json_report.graded(grade)),
    "junit": junit.encode,
    "gradescope": lambda grade: json_report.encode(platforms.gradescope(grade)),
    "prairielearn": lambda grade: json_report.encode(platforms.prairielearn(grade)),
    "classroom50": lambda grade: json_report.encode(platforms.classroom50(grade)),
}


def run(arguments: Namespace) -> int:
    course = instructors_course(arguments.course, arguments.submission)
    path = arguments.submission or exercises_folder(course, None)
    if not path.exists():
        raise UsageError(f"{path} does not exist. Give a folder, a zip or one exercise file.")
    exercises = course.select(arguments.only)
    for name in _FORMATS:
        check_report_path(getattr(arguments, name))
    is_own = path.resolve() in (course.root / "exercises", course.root / "solutions")
    confinement = (
        None if is_own or arguments.trust else confinement_for(course, [path], arguments.throwaway)
    )
    upload = Upload(course, partial(entries_at, path.resolve()))
    seed = next(
        s for s in (arguments.seed, course.seed, _seed_from(upload, exercises)) if s is not None
    )
    # Students read these reports, and must not learn the assignment's seed from them.
    is_secret = arguments.seed is None and course.seed is not None
    command = reproduction(arguments, "grade", path, None if is_secret else seed)
    notes = upload.notes(exercise.slug for exercise in exercises)
    terminal, results = Terminal(course), list[ExerciseResult]()

    def show(result: ExerciseResult) -> None:
        terminal.exercise(result)
        results.append(result)
        if arguments.gradescope:  # Gradescope keeps this if the whole run times out.
            late = [_not_reached(exercise) for exercise in exercises[len(results) :]]
            so_far = Grade(course, Report(seed, [*results, *late]), command, notes)
            write_report(arguments.gradescope, _FORMATS["gradescope"](so_far))

    report = collect(terminal, upload, exercises, seed, False, show, confinement)
    grade = Grade(course, report, command, notes)
    _show_scores(terminal, grade)
    for name, encode in _FORMATS.items():
        if destination := getattr(arguments, name):
            write_report(destination, encode(grade))
    if arguments.github:
        github.publish(grade, path if path.is_dir() else path.parent)
    return 2 if grade.fault else int(grade.score < arguments.min_score)


def instructors_course(given: Path | None, submitted: Path | None) -> Course:
    """The usual course, unless that is part of what was handed in."""
    around = Course.root_around()
    is_handed_in = around and submitted and around.is_relative_to(submitted.resolve())
    return Course.packaged() if is_handed_in and not given else Course.find(given)


def reproduction(arguments: Namespace, name: str, path: Path, seed: int | None, *more: str) -> str:
    words = ["mlkata", name, shown_path(path), *more]
    words += ["--course", shown_path(arguments.course)] if arguments.course else []
    words += ["--only", ",".join(arguments.only)] if arguments.only else []
    words += [] if seed is None else ["--seed", str(seed)]
    return shlex.join(words + ["--trust"] * arguments.trust)


def _seed_from(upload: Upload, exercises: list[Exercise]) -> int:
    """The same files give the same inputs, and a table of answers to them changes the files."""
    loads = [upload.load(exercise) for exercise in exercises]
    texts = [[source.text for source in load.sources.values()] for load in loads]
    return int(digest(repr(texts).encode())[:12], 16)


def _not_reached(exercise: Exercise) -> ExerciseResult:
    return ExerciseResult(exercise.slug, "", fault="Grading was stopped before this exercise.")


def _show_scores(terminal: Terminal, grade: Grade) -> None:
    terminal.line()
    width = max(len(result.slug) for result in grade.report.exercises)
    begun = [r for r in grade.report.exercises if r.status != "todo" or r.done]
    for result in begun:
        score, most = grade.points(result.slug)
        points = f"{'?' if score is None else score:>3} of {most}"
        terminal.line(terminal.mark(result.status), f" {result.slug:{width}} {points}")
    if waiting := len(grade.report.exercises) - len(begun):
        terminal.prose(f"{waiting} not written", mark="todo")
    terminal.line()
    terminal.line(feedback.overview(grade))
