"""mlkata reset"""

from argparse import Namespace

from mlkata.commands.common import named_or_current, open_submission
from mlkata.contract import stub
from mlkata.errors import UsageError
from mlkata.files import back_up, write_atomically
from mlkata.reports.terminal import Terminal
from mlkata.submission import shown_path


def run(arguments: Namespace) -> int:
    submission = open_submission(arguments)
    course, terminal = submission.course, Terminal(submission.course)
    exercise = named_or_current(arguments, terminal, submission)
    path, fresh = submission.path(exercise), stub(course, exercise).encode()
    if path.resolve().is_relative_to(course.root / "solutions"):
        raise UsageError("That is the reference solution, which reset leaves alone.")
    try:
        if path.exists() and path.read_bytes() != fresh:
            terminal.line(f"Your version is saved as {shown_path(back_up(path, path.parent))}")
        write_atomically(path, fresh)
    except OSError as error:
        raise UsageError(f"Cannot reset {shown_path(path)}: {error.strerror}.") from None
    terminal.line(f"{shown_path(path)} is a fresh stub.")
    return 0
