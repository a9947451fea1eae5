"""Results as a learner sees them."""

import os
import textwrap
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from rich.console import Console
from rich.text import Text

from mlkata.course import Course, Exercise
from mlkata.errors import nearest
from mlkata.reports import wording
from mlkata.result import CheckResult, ExerciseResult, Paragraph, Report, Status
from mlkata.submission import Files, slug_of
from mlkata.text import printable

_MAX_WIDTH = 100
# For each status: its mark, the mark for terminals without Unicode, and its colour.
_MARKS: dict[Status, tuple[str, str, str]] = {
    "passed": ("✓", "+", "green"),
    "failed": ("✗", "x", "red"),
    "blocked": ("!", "!", "yellow"),
    "todo": ("·", "-", "dim"),
}
_STYLES = {"prose": "", "code": "", "advice": "bold yellow"}


class Terminal:
    def __init__(self, course: Course, options: Sequence[str] = ()) -> None:
        self.course = course
        #: What pytest needs in order to run the same files on the same inputs.
        self._options = options
        self.console = Console(highlight=False, markup=False, emoji=False, soft_wrap=True)
        self._after_blank = True

    def line(self, *pieces: str | Text | tuple[str, str]) -> None:
        text = Text.assemble(*pieces)
        if text.plain or not self._after_blank:
            self.console.print(text)
        self._after_blank = not text.plain

    def prose(
        self, text: str, indent: int = 0, style: str = "", mark: Status | None = None
    ) -> None:
        """Wrapped between words only, so that paths and commands can be copied."""
        # A pipe has no width, unless COLUMNS gives it one.
        has_width = self.console.is_terminal or "COLUMNS" in os.environ
        width = min(self.console.width, _MAX_WIDTH) if has_width else _MAX_WIDTH
        margin = indent + 2 * bool(mark)
        lines = textwrap.wrap(
            printable(text), max(width - margin, 20), break_long_words=False, break_on_hyphens=False
        )
        for number, line in enumerate(lines):
            lead = [" " * indent, self.mark(mark), " "] if mark and not number else [" " * margin]
            self.line(*lead, (line, style))

    def mark(self, status: Status) -> Text:
        fancy, plain, colour = _MARKS[status]
        return Text(plain if self.console.options.ascii_only else fancy, colour)

    @contextmanager
    def waiting(self, label: str) -> Iterator[None]:
        """A spinner with the time so far, on a real terminal only."""
        if not self.console.is_terminal or self.console.is_dumb_terminal:
            yield
            return
        from rich.progress import Progress, SpinnerColumn, TimeElapsedColumn

        spinner = SpinnerColumn("line" if self.console.options.ascii_only else "dots")
        columns = spinner, "{task.description}", TimeElapsedColumn()
        # A redirected stream would be inherited by workers, which have no spinner to make way for.
        with Progress(
            *columns,
            console=self.console,
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
        ) as bar:
            bar.add_task(label)
            yield

    def exercise(self, result: ExerciseResult, even_untouched: bool = False) -> None:
        if result.fault:
            self._fault(result.slug, result.fault)
        elif result.status == "passed":
            self.prose(f"{result.slug}: passed all {len(result.checks)} checks", mark="passed")
        elif even_untouched or result.done or any(stop.explanation for stop in result.stops):
            self._unfinished(result)
        if result.advice:
            self.prose(result.advice, 2, "dim")

    def stray_files(self, submission: Files, exercises: list[Exercise]) -> None:
        """Point out a file whose name looks like a slip for that of a missing exercise."""
        missing = [
            exercise.slug for exercise in exercises if exercise.slug not in submission.candidates
        ]
        for path in submission.unmatched[:200]:
            if guess := nearest(slug_of(path), missing):
                self.prose(
                    f"{submission.shown(path)} is not checked. Should it be {guess}.py?",
                    mark="blocked",
                )

    def summary(self, report: Report) -> None:
        statuses = [result.status for result in report.exercises]
        if len(statuses) > 1:
            others = [f", {statuses.count(s)} {s}" for s in ("failed", "blocked") if s in statuses]
            self.line()
            self.prose(
                f"{statuses.count('passed')} of {len(statuses)} exercises passed{''.join(others)}.",
                style="bold",
            )
        if (current := report.current) and current.status == "todo":
            self.next_steps(current)

    def next_steps(self, result: ExerciseResult, with_command: bool = True) -> None:
        self.line()
        self.prose(
            f"Next: {result.slug} ({self.course.exercises[result.slug].title})", style="bold cyan"
        )
        self.line("  Read   ", printable(wording.page(self.course, result.slug)))
        self.line("  Edit   ", printable(result.path))
        if with_command:
            self.line("  Check  ", wording.command("check", result.slug))

    def _fault(self, slug: str, fault: str) -> None:
        self.line()
        self.prose(
            f"{slug}: the checks broke. This is a fault in the course, not in your code.",
            mark="blocked",
        )
        self._paragraph(Paragraph("code", fault))
        self.line()

    def _unfinished(self, result: ExerciseResult) -> None:
        self.line()
        done = f"{len(result.done)} of {wording.count(len(result.functions), 'function')} done"
        self.prose(f"{result.slug}: {done}", style="bold")
        self.line()
        # A file that does not import stops every function for the same reason.
        alike: dict[object, list[CheckResult]] = {}
        for stop in result.stops:
            alike.setdefault((stop.status, stop.claim, *stop.explanation), []).append(stop)
        for stops in alike.values():
            self._stop(result.slug, ", ".join(stop.function for stop in stops), stops[0])
        self.line()

    def _stop(self, slug: str, functions: str, check: CheckResult) -> None:
        headline = wording.headline(check)
        self.prose(
            f"{functions}: {headline}", 2, "bold" if check.status == "failed" else "", check.status
        )
        if check.status == "failed":
            self.line("    ", (printable(f"{check.path}:{check.line}"), "cyan"))
        for paragraph in check.explanation:
            if check.status == "failed":
                self.line()
            self._paragraph(paragraph)
        if check.read:
            if not check.mistake:
                self.line()
            if not check.pasteable:
                self._pointer(
                    "To see the whole input, run this and type args:",
                    wording.debugging(self.course, slug, check, self._options),
                )
            page = f"{wording.page(self.course, slug)}#{check.read}"
            self._pointer(
                f"Read {printable(page)},", f"or ask for a hint: {wording.command('hint', slug)}"
            )
        if check.explanation:
            self.line()

    def _pointer(self, first: str, second: str) -> None:
        """One line if it fits, and never a break inside the command."""
        fits = not self.console.is_terminal or len(first + second) + 5 <= self.console.width
        for text in [f"{first} {second}"] if fits else [first, second]:
            self.line("    ", text)

    def _paragraph(self, paragraph: Paragraph) -> None:
        if paragraph.kind == "code":
            self.line(textwrap.indent(paragraph.text, "    "))
        else:
            self.prose(paragraph.text, 4, _STYLES[paragraph.kind])
