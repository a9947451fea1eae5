"""Decides how other people's code is confined, and refuses to grade where it cannot be."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from mlkata.bridge.launch import start_child
from mlkata.child.messages import Confinement, Fault, Fork
from mlkata.course import PACKAGE, REGISTRY, Course
from mlkata.errors import UsageError


def confinement_for(
    course: Course, private: Iterable[Path], throwaway: bool = False
) -> Confinement:
    """A confinement that has just been seen to hide the course and the `private` paths."""
    # Files, not folders: a child may list the folder in which packages are installed.
    inside = [
        course.root / "checks" / "__init__.py",
        course.root / REGISTRY,
        PACKAGE / "__init__.py",
    ]
    secrets = tuple(str(path.resolve()) for path in [*inside, *private])
    if sys.platform != "linux":
        problems = ["confinement needs Linux"]
    else:
        ways: list[Literal["landlock", "user"]] = ["landlock"]
        ways += ["user"] if throwaway and os.geteuid() == 0 else []
        problems = []
        for way in ways:
            if not (problem := _problem_with(Confinement(way, secrets))):
                return Confinement(way, secrets)
            problems.append(f"by {way}, {problem}")
    raise UsageError(
        f"Other people's code cannot be confined here ({'; '.join(problems)}). Grade on Linux 5.13 "
        "or later with Landlock and libseccomp, or give --trust to run it with all your rights."
    )


def _problem_with(confinement: Confinement) -> str | None:
    child = start_child(Fork([], confinement))
    try:
        reply = child.channel.receive()
    except EOFError:
        return "the confined process ended at once"
    finally:
        child.close()
    return reply.message if isinstance(reply, Fault) else None
