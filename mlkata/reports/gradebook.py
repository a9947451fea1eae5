"""A class's results: two CSV files, feedback for each student and an overview."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from mlkata.cache import digest
from mlkata.course import Exercise
from mlkata.files import write_atomically
from mlkata.grading.roster import Student
from mlkata.grading.score import Grade
from mlkata.reports import feedback, json_report, wording
from mlkata.templating import render
from mlkata.text import printable


@dataclass
class Row:
    """All that is kept of a student once their feedback is written."""

    student: Student
    #: By exercise. None where the grader broke.
    scores: dict[str, int | None]
    notes: list[str]
    feedback: str

    @property
    def score(self) -> int | None:
        known = [score for score in self.scores.values() if score is not None]
        return sum(known) if len(known) == len(self.scores) else None


class Gradebook:
    def __init__(self, out: Path, exercises: list[Exercise]) -> None:
        self.out = out
        self.maxima = {exercise.slug: sum(exercise.points.values()) for exercise in exercises}
        self.rows: list[Row] = []
        #: By exercise, function, name of the mistake or "", and its advice or the failed claim.
        self.mistakes: Counter[tuple[str, str, str, str]] = Counter()

    def add(self, student: Student, grade: Grade) -> None:
        name = f"feedback/{_file_stem(student)}"
        write_atomically(self.out / f"{name}.txt", feedback.whole(grade).encode())
        report = json_report.encode(json_report.graded(grade))
        # Apart from the feedback, because it holds the seed.
        write_atomically(self.out / "reports" / f"{_file_stem(student)}.json", report)
        for mark in grade.marks:
            if (stop := mark.stop) and stop.status == "failed":
                advice = [p.text for p in stop.explanation if p.kind == "advice"]
                text = advice[0] if advice else f"Failed: {wording.headline(stop)}"
                self.mistakes[mark.slug, mark.function, stop.mistake or "", text] += 1
        scores = {slug: grade.points(slug)[0] for slug in self.maxima}
        notes = [*grade.notes, *[feedback.GRADER_FAULT] * bool(grade.fault)]
        self.rows.append(Row(student, scores, list(map(printable, notes)), f"{name}.txt"))

    def write(self, title: str, ignored: list[str]) -> None:
        self.rows.sort(key=lambda row: (row.student.name.casefold(), row.student.id, row.feedback))
        total = sum(self.maxima.values())
        header = ["student", "id", "email", "score", "max_score", *self.maxima, "notes", "feedback"]
        self._write_csv("gradebook.csv", [header, *(self._line(row, total) for row in self.rows)])
        self._write_csv(
            "canvas.csv",
            [
                ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", title],
                ["Points Possible", "", "", "", "", total],
                *(_canvas_line(row) for row in self.rows),
            ],
        )
        mistakes = sorted(self.mistakes.items(), key=lambda item: (-item[1], item[0]))
        page = render(
            "overview.html",
            book=self,
            title=title,
            total=total,
            mistakes=mistakes,
            ignored=list(map(printable, ignored)),
        )
        write_atomically(self.out / "overview.html", page.encode())

    def scores_of(self, slug: str) -> list[int]:
        return [score for row in self.rows if (score := row.scores[slug]) is not None]

    def _line(self, row: Row, total: int) -> list[object]:
        who = row.student
        return [
            who.name,
            who.id,
            who.email,
            row.score,
            total,
            *row.scores.values(),
            " ".join(row.notes),
            row.feedback,
        ]

    def _write_csv(self, name: str, lines: Iterable[Sequence[object]]) -> None:
        text = io.StringIO()
        csv.writer(text).writerows([_inert(cell) for cell in line] for line in lines)
        write_atomically(self.out / name, text.getvalue().encode())


def _canvas_line(row: Row) -> list[object]:
    """Canvas matches by its own id, then by SIS id, then by name. Moodle's id would mislead it."""
    who = row.student
    ids = [who.id if who.platform == platform else "" for platform in ("canvas", "gradescope")]
    return [who.name, *ids, "", "", row.score]


def _inert(cell: object) -> object:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    if not isinstance(cell, str):
        return cell
    text = printable(cell).replace("\n", " ")
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def _file_stem(student: Student) -> str:
    """The hash keeps apart names that differ only in case or punctuation."""
    readable = re.sub(r"\W+", "_", f"{student.name} {student.id}").strip("_")[:50]
    identity = digest(repr((student.name, student.id, student.email)).encode())
    return f"{readable or 'student'}-{identity[:6]}"
