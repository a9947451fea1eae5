"""mlkata list"""

from argparse import Namespace

from mlkata.commands.common import collect, open_submission
from mlkata.reports.terminal import Terminal
from mlkata.result import ExerciseResult, Report


def run(arguments: Namespace) -> int:
    submission = open_submission(arguments)
    terminal = Terminal(submission.course)
    show(
        terminal,
        collect(terminal, submission, submission.course.select(arguments.names), arguments.seed),
    )
    return 0


def show(terminal: Terminal, report: Report, current_part_only: bool = False) -> None:
    results = {result.slug: result for result in report.exercises}
    for part in terminal.course.parts:
        if listed := [results[e.slug] for e in part.exercises if e.slug in results]:
            passed = sum(result.status == "passed" for result in listed)
            terminal.line((part.title, "bold"), (f"  {passed} of {len(listed)}", "dim"))
            if not current_part_only or report.current in listed:
                _show_rows(terminal, report, listed)
    terminal.summary(report)
    if report.current and report.current.status != "todo":
        terminal.next_steps(report.current)


def _show_rows(terminal: Terminal, report: Report, results: list[ExerciseResult]) -> None:
    width = max(len(result.slug) for result in report.exercises)
    for result in results:
        title, is_next = terminal.course.exercises[result.slug].title, result is report.current
        row = f" {result.slug:{width}}  {_progress(result) or title}{'  <- next' * is_next}"
        terminal.line("  ", terminal.mark(result.status), (row, "bold cyan" * is_next))
    terminal.line()


def _progress(result: ExerciseResult) -> str:
    if result.status == "passed" or (result.status == "todo" and not result.done):
        return ""
    state = "started" if result.status == "todo" else result.status
    return f"{state}: {len(result.done)} of {len(result.functions)} functions done"
