"""mlkata solution"""

from argparse import Namespace

from rich.syntax import Syntax

from mlkata.commands.common import collect, named_or_current, open_submission
from mlkata.reports import wording
from mlkata.reports.terminal import Terminal


def run(arguments: Namespace) -> int:
    submission = open_submission(arguments)
    course, terminal = submission.course, Terminal(submission.course)
    exercise = named_or_current(arguments, terminal, submission)
    if not course.has_solution(exercise):
        terminal.prose(f"The solution of {exercise.slug} is withheld in this assignment.")
        return 1
    is_open = arguments.yes or not collect(terminal, submission, [exercise], arguments.seed).current
    if not is_open and not _agrees(
        f"{exercise.slug} has not passed yet. Show the solution anyway?"
    ):
        terminal.prose(f"Not shown. For a hint instead: {wording.command('hint', exercise.slug)}")
        return 1
    text = (course.root / exercise.file("solutions")).read_text("utf-8")
    terminal.line(Syntax(text, "python", theme="ansi_dark").highlight(text))
    return 0


def _agrees(question: str) -> bool:
    try:
        return input(f"{question} [y/N] ").strip().casefold() in {"y", "yes"}
    except EOFError:
        print()
        return False
