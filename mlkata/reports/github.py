"""A GitHub Actions job summary, and annotations on the learner's lines."""

import html
import os
from pathlib import Path

from mlkata.grading.score import Grade
from mlkata.reports import feedback, workflow_commands
from mlkata.submission import shown_path

SUMMARY_BYTES = 2**20
ANNOTATIONS_PER_STEP = 10
ANNOTATION_BYTES = 4000


def publish(grade: Grade, folder: Path) -> None:
    """`folder` holds the submission, whose files the annotations point into."""
    with workflow_commands.switched(on=True):
        print(*annotations(grade, folder), sep="\n", flush=True)
    if path := os.environ.get("GITHUB_STEP_SUMMARY"):
        with Path(path).open("a", encoding="utf-8") as file:
            file.write(summary(grade))


def annotations(grade: Grade, folder: Path) -> list[str]:
    failed = [
        (mark, mark.stop) for mark in grade.marks if mark.stop and mark.stop.status == "failed"
    ]
    return [
        workflow_commands.annotation(
            "error",
            feedback.of_mark(grade, mark, ANNOTATION_BYTES),
            file=shown_path(folder.absolute() / (stop.path or "")),
            line=stop.line or 1,
            title=mark.name,
        )
        for mark, stop in failed[:ANNOTATIONS_PER_STEP]
    ]


def summary(grade: Grade) -> str:
    # Escaping can make the text six times as long.
    limit = feedback.share_of(SUMMARY_BYTES // 2, grade)
    rows = []
    for result in grade.report.exercises:
        score, most = grade.points(result.slug)
        points = f"{'?' if score is None else score} of {most}"
        rows.append(f"| `{result.slug}` | {result.status} | {points} |")
    details = [
        f"<details><summary>{mark.name}: {mark.score} of {mark.max_score}</summary>"
        f"{_block(feedback.of_mark(grade, mark, limit))}</details>"
        for mark in grade.marks
        if mark.fault or (mark.stop and mark.stop.explanation)
    ]
    table = "\n".join(["| Exercise | Status | Points |", "|---|---|---|", *rows])
    heading = f"## mlkata: {grade.score} of {grade.max_score}"
    return (
        "\n\n".join(
            [heading, _block(feedback.clipped(feedback.overview(grade), limit)), table, *details]
        )
        + "\n"
    )


def _block(text: str) -> str:
    """On one line, because a blank line would end the HTML block and let Markdown back in."""
    return f"<pre>{html.escape(text).replace(chr(10), '&#10;')}</pre>"
