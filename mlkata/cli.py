"""The command line. It imports little, so that a cached answer comes quickly."""

import importlib
import io
import os
import signal
import sys
from argparse import SUPPRESS, ArgumentParser
from collections.abc import Sequence
from pathlib import Path

from mlkata.errors import UsageError
from mlkata.text import printable
from mlkata.threads import ONE_THREAD


def build_parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="mlkata", description="Learn classical machine learning by writing it."
    )
    course_help = "the course to use (default: the one around you, else the installed one)"
    parser.add_argument("--course", type=Path, metavar="DIR", help=course_help)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)

    def command(name: str, summary: str, *shared: ArgumentParser) -> ArgumentParser:
        added = commands.add_parser(name, help=summary, description=summary, parents=shared)
        added.add_argument("--course", type=Path, metavar="DIR", default=SUPPRESS, help=course_help)
        return added

    work = ArgumentParser(add_help=False)
    work.add_argument("--exercises", type=Path, metavar="DIR", help="the folder of exercise files")
    work.add_argument(
        "--seed", type=int, default=0, metavar="N", help="draw other inputs (default: 0)"
    )
    many = ArgumentParser(add_help=False)
    many.add_argument("names", nargs="*", metavar="SLUG|PART", help="default: every exercise")
    report = ArgumentParser(add_help=False)
    report.add_argument("--json", type=Path, metavar="FILE", help="write the report to FILE")

    check = command("check", "check your exercises", many, work, report)
    check.add_argument("--no-cache", action="store_true", help="run every check again")
    command("list", "show your progress and what is next", many, work)
    init = command("init", "make a workspace, or add what is missing to one")
    init.add_argument("folder", type=Path, metavar="DIR")
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    os.environ.update(ONE_THREAD)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    # So that being told to stop cleans up as Ctrl-C does.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    arguments = build_parser().parse_args(argv)
    try:
        module = importlib.import_module(f"mlkata.commands.{arguments.command.replace('-', '_')}")
        return int(module.run(arguments))
    except UsageError as error:
        print(f"mlkata: {printable(str(error))}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("\nStopped.", file=sys.stderr)
        return 130
