"""mlkata plot"""

import os
import subprocess
import sys
from argparse import Namespace
from contextlib import suppress
from pathlib import Path
from typing import Any

from mlkata.commands.common import named_or_current, open_submission, write_report
from mlkata.comparison import compare
from mlkata.course import Exercise
from mlkata.errors import UsageError
from mlkata.figure import Slider, drawing_of
from mlkata.reports.terminal import Terminal
from mlkata.submission import Submission, shown_path


def run(arguments: Namespace) -> int:
    if arguments.out and arguments.out.suffix.casefold() != ".png":
        raise UsageError(f"The figure is a PNG, so {arguments.out} must end in .png.")
    submission = open_submission(arguments)
    terminal = Terminal(submission.course)
    exercise = named_or_current(arguments, terminal, submission)
    return int(not show(terminal, submission, exercise, arguments.at, arguments.out))


def show(
    terminal: Terminal,
    submission: Submission,
    exercise: Exercise,
    at: str | None = None,
    out: Path | None = None,
) -> bool:
    """Whether the learner's side could be drawn."""
    course = submission.course
    path = (
        out or (course.root if course.state else Path()) / "plots" / f"{exercise.slug}.png"
    ).absolute()
    with terminal.waiting(f"Drawing {exercise.slug}"):
        drawing = drawing_of(course, exercise)
        png, problem = compare(
            course, submission.load(exercise), drawing, _value(drawing.slider, at)
        )
    write_report(path, png)
    terminal.line()
    terminal.prose(problem or drawing.caption, mark="failed" if problem else None)
    if drawing.slider and not problem:
        terminal.prose(f"{_choices(drawing.slider)}.", style="dim")
    terminal.line(f"Saved {shown_path(path)}")
    if terminal.console.is_terminal:
        _open(path)
    return not problem


def _value(slider: Slider | None, text: str | None) -> Any:
    if text is None:
        return slider and slider.start
    if not slider:
        raise UsageError("This figure has no slider, so leave out --at.")
    for value in slider.values:
        with suppress(ValueError):
            if text == str(value) or float(text) == value:
                return value
    raise UsageError(f"{_choices(slider)}, not {text}.")


def _choices(slider: Slider) -> str:
    return f"--at sets {slider.label} to one of {', '.join(map(str, slider.values))}"


def _open(path: Path) -> None:
    """In the system's viewer, where there is a screen."""
    with suppress(OSError):
        if sys.platform == "win32":
            os.startfile(path)
        elif sys.platform == "darwin" or {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys():
            opener, quiet = "open" if sys.platform == "darwin" else "xdg-open", subprocess.DEVNULL
            subprocess.Popen(
                [opener, path], stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True
            )
