"""mlkata watch

The checks run in this process, which keeps its libraries, inputs and oracle answers between saves.
"""

import os
import sys
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from mlkata.bridge.remote import Cancelled
from mlkata.cache import Cache
from mlkata.child.messages import Load
from mlkata.commands import hint
from mlkata.commands import list as listing
from mlkata.commands.common import check_report_path, open_submission, terminal_for, write_report
from mlkata.course import REGISTRY, Exercise
from mlkata.errors import UsageError
from mlkata.events import Event, Events, Saved
from mlkata.judge.exercise import judge
from mlkata.reference import reference_sources
from mlkata.reports import json_report
from mlkata.result import ExerciseResult, Report
from mlkata.submission import Submission, slug_of

KEYS = "h hint   l list   p plot   c check again   q quit"


class CourseChanged(Exception):
    """The checks that this process has imported are no longer those on disk."""


def run(arguments: Namespace) -> int:
    check_report_path(arguments.json)
    watch = Watch(arguments, open_submission(arguments))
    if not watch.submission.folder.is_dir():
        raise UsageError(f"{watch.submission.folder} does not exist. mlkata init makes it.")
    try:
        with watch.events.listening(
            [watch.submission.folder, watch.course.root / "checks", watch.course.root / REGISTRY]
        ):
            watch.loop()
    except CourseChanged:
        sys.stdout.flush()
        os.execv(sys.executable, [sys.executable, *sys.orig_argv[1:]])
    except KeyboardInterrupt:
        print()
    return 0


class Watch:
    def __init__(self, arguments: Namespace, submission: Submission) -> None:
        self.submission = submission
        self.course = submission.course
        self.seed: int = arguments.seed
        self.report_path: Path | None = arguments.json
        self.exercises = (
            [self.course.exercise(arguments.slug)] if arguments.slug else self.course.select([])
        )
        self.current = self.exercises[0]
        self.terminal = terminal_for(self.course, arguments)
        self.events = Events()
        self._cache = Cache(self.course, self.seed)
        #: Unlike the cache this keeps time-outs, so that an endless loop is waited for once.
        self._latest: dict[str, tuple[Load, ExerciseResult]] = {}
        self._warm: set[str] = set()
        #: Stays set if a save cancels the verdict before it is shown.
        self._verdict_is_due = True

    def loop(self) -> None:
        with suppress(Cancelled):
            self.current = self._first_unfinished() or self.exercises[-1]
            self._verdict()
        while True:
            self._warm_up()
            events = self.events.take()
            if "q" in events:
                return
            with suppress(Cancelled):
                self._handle(events)

    def _handle(self, events: list[Event]) -> None:
        self.submission = Submission(self.course, self.submission.folder)
        saved = {path for event in events if isinstance(event, Saved) for path in event.paths}
        if any(
            path.is_relative_to(self.course.root / "checks") or path.name == REGISTRY
            for path in saved
        ):
            raise CourseChanged
        if "c" in events:
            self._latest.pop(self.current.slug, None)
        load = self.submission.load(self.current)
        slugs = set(map(slug_of, saved))
        is_stale = self._latest.get(load.slug, [None])[0] != load
        # Follow the learner to another exercise, unless this one is what the save was for.
        edited = [exercise for exercise in self.exercises if exercise.slug in slugs]
        if edited and not slugs & load.sources.keys():
            self.current = edited[0]
        if is_stale or self._verdict_is_due or edited or slugs & load.sources.keys():
            self._verdict()
        for key in events:
            if key in {"h", "l", "p"}:
                self._press(str(key))

    def _press(self, key: str) -> None:
        if key == "h":
            hint.show(self.terminal, self.submission, self._result(self.current))
        elif key == "l":
            report = self._report(self.course.select([]))
            self.terminal.line()
            listing.show(self.terminal, report, current_part_only=True)
        else:
            from mlkata.commands import plot  # matplotlib is slow to import.

            try:
                plot.show(self.terminal, self.submission, self.current)
            except UsageError as error:
                self.terminal.prose(str(error))
        self._footer()

    def _verdict(self) -> None:
        self._verdict_is_due = True
        result = self._result(self.current)
        self.terminal.console.clear()
        self.terminal.exercise(result, even_untouched=True)
        if result.status == "passed" and len(self.exercises) > 1:
            if following := self._first_unfinished():
                self.current, result = following, self._result(following)
                self.terminal.exercise(result)
            else:
                self.terminal.prose("Every exercise has passed. Well done.", style="bold green")
        if result.status == "todo" and not result.done:
            self.terminal.next_steps(result, with_command=False)
        if self.report_path:
            document = json_report.document(self.course, self._report(self.exercises))
            write_report(self.report_path, json_report.encode(document))
        self._verdict_is_due = False
        self._footer()

    def _footer(self) -> None:
        self.terminal.line()
        order = list(self.course.exercises)
        place = f"exercise {order.index(self.current.slug) + 1} of {len(order)}"
        self.terminal.prose(f"Watching {self.current.slug}, {place}", style="dim")
        self.terminal.prose(KEYS, style="dim")

    def _first_unfinished(self) -> Exercise | None:
        return next((e for e in self.exercises if self._result(e).status != "passed"), None)

    def _report(self, exercises: list[Exercise]) -> Report:
        return Report(self.seed, [self._result(exercise) for exercise in exercises])

    def _result(self, exercise: Exercise) -> ExerciseResult:
        load = self.submission.load(exercise)
        if self._latest.get(exercise.slug, [None])[0] != load:
            if (result := self._cache.get(load)) is None:
                with self.terminal.waiting(f"Checking {exercise.slug}"):
                    result = judge(self.course, load, self.seed, cancel=self.events.urgent)
                self._cache.put(load, result)
            self._latest[exercise.slug] = load, result
        return self._latest[exercise.slug][1]

    def _warm_up(self) -> None:
        """While the learner types, do the imports and the oracles' work that a verdict needs."""
        if self.current.slug in self._warm or self.events.waiting.is_set():
            return
        if self.course.has_solution(self.current):
            with suppress(Cancelled):
                load = reference_sources(self.course, self.current)
                judge(self.course, load, self.seed, cancel=self.events.waiting)
                self._warm.add(self.current.slug)
