"""The command line. It imports little, so that a cached answer comes quickly."""

import importlib
import io
import os
import signal
import sys
from collections.abc import Sequence

from mlkata.arguments import build_parser
from mlkata.errors import UsageError
from mlkata.reports import workflow_commands
from mlkata.text import printable
from mlkata.threads import ONE_THREAD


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
        with workflow_commands.switched(on=False):
            return int(module.run(arguments))
    except UsageError as error:
        print(f"mlkata: {printable(str(error))}", file=sys.stderr)
        return 2
    except BrokenPipeError:  # As with `mlkata list | head`.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except KeyboardInterrupt:
        print("\nStopped.", file=sys.stderr)
        return 130
