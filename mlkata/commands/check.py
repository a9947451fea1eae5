"""mlkata check"""

from argparse import Namespace

from mlkata.commands.common import (
    check_report_path,
    collect,
    open_submission,
    terminal_for,
    write_report,
)
from mlkata.reports import json_report
from mlkata.result import Report


def run(arguments: Namespace) -> int:
    submission = open_submission(arguments)
    course = submission.course
    exercises = course.select(arguments.names)
    check_report_path(arguments.json)
    terminal = terminal_for(course, arguments)
    report = collect(
        terminal,
        submission,
        exercises,
        arguments.seed,
        use_cache=not arguments.no_cache,
        on_result=lambda result: terminal.exercise(result, even_untouched=bool(arguments.names)),
    )
    terminal.stray_files(submission, exercises)
    terminal.summary(report)
    if arguments.json:
        write_report(arguments.json, json_report.encode(json_report.document(course, report)))
    return exit_status(report, named=bool(arguments.names))


def exit_status(report: Report, named: bool) -> int:
    if any(result.fault for result in report.exercises):
        return 2
    statuses = {result.status for result in report.exercises}
    return int("failed" in statuses or (named and statuses != {"passed"}))
