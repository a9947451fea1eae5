"""mlkata grade-class"""

from argparse import Namespace
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor

from rich.progress import MofNCompleteColumn, Progress

from mlkata import workers
from mlkata.commands.grade import instructors_course, reproduction
from mlkata.errors import UsageError
from mlkata.grading.batch import Batch, Graded, class_seed
from mlkata.grading.roster import read_roster
from mlkata.grading.sandbox import confinement_for
from mlkata.grading.score import Grade
from mlkata.reports.gradebook import Gradebook
from mlkata.reports.terminal import Terminal
from mlkata.reports.wording import count
from mlkata.submission import shown_path

_NOTES_SHOWN = 30


def run(arguments: Namespace) -> int:
    source, out = arguments.source, arguments.out
    jobs = workers.cores() if arguments.jobs is None else arguments.jobs
    if jobs < 1:
        raise UsageError("--jobs must be at least 1.")
    if not source.exists():
        raise UsageError(f"{source} does not exist.")
    course = instructors_course(arguments.course, source)
    exercises = course.select(arguments.only)
    roster = read_roster(course, source, skip=out)
    terminal, book = Terminal(course), Gradebook(out, exercises)
    try:
        seed = class_seed(out, arguments.seed, course.seed)
        confinement = None if arguments.trust else confinement_for(course, [source, out])
        batch = Batch(course, exercises, seed, confinement, out / "results")
        # The seed is read from the results folder, so feedback need not give it away.
        options = "--out", shown_path(out), f"--title={arguments.title}"
        command = reproduction(arguments, "grade-class", source, None, *options)
        with workers.pool(min(jobs, len(roster.students))) as pool:
            graded = batch.grade(roster.students, pool, window=2 * jobs)
            for each in _with_progress(terminal, graded, len(roster.students)):
                book.add(each.student, Grade(course, each.report, command, each.notes))
        book.write(arguments.title, roster.ignored)
    except BrokenExecutor:
        raise UsageError("A grading process was killed. Run the same command to go on.") from None
    except OSError as error:
        raise UsageError(f"Cannot use {error.filename}: {error.strerror}.") from None
    _summarise(terminal, book, roster.ignored)
    return 2 if any(row.score is None for row in book.rows) else 0


def _with_progress(terminal: Terminal, graded: Iterator[Graded], total: int) -> Iterator[Graded]:
    """A bar on a terminal, and a line for each tenth in a log."""
    is_live = terminal.console.is_terminal
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    with Progress(*columns, console=terminal.console, disable=not is_live, transient=True) as bar:
        task = bar.add_task("Grading", total=total)
        for done, each in enumerate(graded, 1):
            yield each
            bar.advance(task)
            if not is_live and done * 10 // total > (done - 1) * 10 // total:
                terminal.line(f"Graded {done} of {total}")


def _summarise(terminal: Terminal, book: Gradebook, ignored: list[str]) -> None:
    notes = [f"{name} belongs to no student, and was not graded." for name in ignored]
    notes += [f"{row.student.name}: {note}" for row in book.rows for note in row.notes]
    for note in notes[:_NOTES_SHOWN]:
        terminal.prose(note, mark="blocked")
    if len(notes) > _NOTES_SHOWN:
        terminal.prose(f"The overview has {len(notes) - _NOTES_SHOWN} more notes.")
    terminal.line()
    terminal.prose(f"Graded {count(len(book.rows), 'student')}.", style="bold")
    for name in ("gradebook.csv", "canvas.csv", "overview.html", "feedback"):
        terminal.prose(shown_path(book.out / name), 2)
