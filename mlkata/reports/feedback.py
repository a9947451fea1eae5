"""A grade in words, as every platform's report gives it."""

import textwrap

from mlkata.grading.score import Grade, Mark
from mlkata.reports import wording
from mlkata.text import printable

GRADER_FAULT = "The grader broke, so this is not the student's score. Tell the instructor."


def of_mark(grade: Grade, mark: Mark, limit: int = 6000) -> str:
    if mark.fault:
        return clipped(f"{GRADER_FAULT}\n\n{mark.fault}", limit)
    if not mark.stop:
        return "All checks passed."
    stop = mark.stop
    headline = (
        f"Failed: {wording.headline(stop)}"
        if stop.status == "failed"
        else wording.headline(stop).capitalize()
    )
    place = printable(f"{stop.path}:{stop.line}") if stop.status == "failed" else ""
    message = wording.message(grade.course, mark.slug, stop)
    half = "Every core check passed and an edge case failed, which earns half marks." * bool(
        mark.score
    )
    return clipped(
        "\n\n".join(filter(None, [f"{headline}\n{place}".strip(), message, half])), limit
    )


def overview(grade: Grade) -> str:
    verdict = GRADER_FAULT if grade.fault else f"Score: {grade.score} of {grade.max_score}"
    return printable("\n".join([verdict, *grade.notes, f"To reproduce: {grade.reproduce}"]))


def whole(grade: Grade) -> str:
    """The feedback that a student of a class gets."""
    sections = [
        f"{mark.name}: {mark.score} of "
        f"{mark.max_score}\n{textwrap.indent(of_mark(grade, mark), '    ')}"
        for mark in grade.marks
    ]
    return "\n\n".join([overview(grade), *sections]) + "\n"


def share_of(total_bytes: int, grade: Grade) -> int:
    """How much each function's feedback may take of a platform's limit, after escaping."""
    return min(6000, total_bytes // (3 * len(grade.marks) + 3))


def clipped(text: str, limit: int) -> str:
    """At most `limit` bytes of UTF-8. The middle goes, because the advice is at the end."""
    data = text.encode()
    if len(data) <= limit:
        return text
    half = (limit - 5) // 2
    return "\n...\n".join(part.decode(errors="ignore") for part in (data[:half], data[-half:]))
