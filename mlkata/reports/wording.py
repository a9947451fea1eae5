"""Sentences that every view shares."""

import os
import shlex
from collections.abc import Sequence

from mlkata.course import Course
from mlkata.result import CheckResult
from mlkata.submission import shown_path
from mlkata.text import mid_sentence


def command(name: str, *arguments: str) -> str:
    """A command, in the form in which the user started this one."""
    if "NOX_CURRENT_SESSION" in os.environ:
        return " ".join(["nox", "-s", name, *["--"] * bool(arguments), *arguments])
    return " ".join(["mlkata", name, *arguments])


def headline(check: CheckResult) -> str:
    """What follows a function's name: the claim that failed, or why none was tried."""
    if check.status != "failed":
        return "blocked" if check.status == "blocked" else "not written yet"
    return mid_sentence(check.claim).removesuffix(".")


def debugging(course: Course, slug: str, check: CheckResult, options: Sequence[str]) -> str:
    """The command that runs one check under the debugger."""
    path = shown_path(course.root / course.exercises[slug].check_file)
    arguments = [path, "-k", f"{check.function}-{check.name}", "--pdb", *options]
    return command("pytest", *map(shlex.quote, arguments)).removeprefix("mlkata ")


def page(course: Course, slug: str) -> str:
    """The page of an exercise. The packaged course's own path would mean little to anyone."""
    path = course.exercises[slug].page
    return shown_path(course.root / path) if course.state else path.as_posix()


def message(course: Course, slug: str, check: CheckResult) -> str:
    """The whole explanation as plain text."""
    paragraphs = [paragraph.text for paragraph in check.explanation]
    if check.read:
        paragraphs.append(f"Read {course.exercises[slug].page.as_posix()}#{check.read}")
    return "\n\n".join(paragraphs)


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
