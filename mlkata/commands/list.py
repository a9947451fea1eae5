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


def show(terminal: Terminal, report: Report) -> None:
    results = {result.slug: result for result in report.exercises}
    width = max(map(len, results), default=0)
    for part in terminal.course.parts:
        if listed := [exercise for exercise in part.exercises if exercise.slug in results]:
            passed = sum(results[exercise.slug].status == "passed" for exercise in listed)
            terminal.line()
            terminal.line((part.title, "bold"), (f"  {passed} of {len(listed)}", "dim"))
        for exercise in listed:
            result = results[exercise.slug]
            row = f" {exercise.slug:{width}}  {_progress(result) or exercise.title}"
            is_next = result is report.current
            terminal.line(
                "  ",
                terminal.mark(result.status),
                (row + "  <- next" * is_next, "bold cyan" * is_next),
            )
    terminal.summary(report)
    if report.current and report.current.status != "todo":
        terminal.next_steps(report.current)


def _progress(result: ExerciseResult) -> str:
    if result.status == "passed" or (result.status == "todo" and not result.done):
        return ""
    state = "started" if result.status == "todo" else result.status
    return f"{state}: {len(result.done)} of {len(result.functions)} functions done"
