"""mlkata hint"""

from argparse import Namespace
from contextlib import suppress

import msgspec

from mlkata.commands.common import collect, named_or_current, open_submission
from mlkata.files import write_atomically
from mlkata.hints import hints
from mlkata.reports import wording
from mlkata.reports.terminal import Terminal
from mlkata.result import ExerciseResult
from mlkata.submission import Submission


def run(arguments: Namespace) -> int:
    submission = open_submission(arguments)
    terminal = Terminal(submission.course)
    exercise = named_or_current(arguments, terminal, submission)
    show(
        terminal, submission, collect(terminal, submission, [exercise], arguments.seed).exercises[0]
    )
    return 0


def show(terminal: Terminal, submission: Submission, result: ExerciseResult) -> None:
    """One more hint than last time, for the function that fails or else the next to write."""
    exercise = submission.course.exercises[result.slug]
    stops = sorted(result.stops, key=lambda stop: stop.status != "failed")
    functions = [stops[0].function] if stops else exercise.functions
    all_hints = list(hints(submission.course, exercise).items())
    level = min(_count_request(submission, f"{result.slug}.{'+'.join(functions)}"), len(all_hints))
    for function in functions:
        terminal.line()
        terminal.prose(f"{result.slug}: {function}", style="bold")
        for title, text in all_hints[:level]:
            terminal.line()
            terminal.prose(title, 2, "cyan")
            terminal.prose(text[function], 4)
    terminal.line()
    if level < len(all_hints):
        terminal.prose("Ask again for the next one.", style="dim")
    else:
        page = wording.page(submission.course, result.slug)
        terminal.prose(f"That is the last hint. The derivation is in {page}.", style="dim")


def _count_request(submission: Submission, key: str) -> int:
    """How often this hint has been asked for. Losing the count only starts the hints again."""
    path = (submission.course.state or submission.folder / ".mlkata") / "hints.json"
    counts: dict[str, int] = {}
    with suppress(OSError, ValueError):
        counts = msgspec.json.decode(path.read_bytes(), type=dict[str, int])
    counts[key] = max(counts.get(key, 0), 0) + 1
    with suppress(OSError):
        write_atomically(path, msgspec.json.encode(counts))
    return counts[key]
