"""mlkata init"""

import shlex
from argparse import Namespace

from mlkata import workspace
from mlkata.course import Course
from mlkata.errors import UsageError
from mlkata.reports.terminal import Terminal
from mlkata.reports.wording import count


def run(arguments: Namespace) -> int:
    # Not the course around the working directory: init in a workspace is how it is upgraded.
    course = Course.at(arguments.course) if arguments.course else Course.packaged()
    try:
        changes = workspace.fill(course, arguments.folder)
    except OSError as error:
        raise UsageError(f"Cannot write {error.filename}: {error.strerror}.") from None
    terminal = Terminal(course)
    updated = f" and updated {count(len(changes.updated), 'course file')}" * bool(changes.updated)
    terminal.prose(
        f"Added {count(len(changes.added), 'file')}{updated}. No exercise file was overwritten."
    )
    for path in changes.kept:
        terminal.prose(
            f"Kept your edited {path}. Delete it and run init again for the course's own."
        )
    terminal.line()
    terminal.line(f"  cd {shlex.quote(str(arguments.folder))}")
    terminal.line("  mlkata check")
    return 0
