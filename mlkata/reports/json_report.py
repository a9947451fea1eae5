"""The JSON report. Its fields are documented in docs/reference/commands.md."""

from typing import Any

import msgspec

from mlkata.course import Course
from mlkata.grading.score import Grade
from mlkata.reports import wording
from mlkata.result import ExerciseResult, Report

FORMAT = 1


def document(course: Course, report: Report) -> dict[str, Any]:
    exercises = [_exercise(course, result) for result in report.exercises]
    return {"format": FORMAT, "seed": report.seed, "exercises": exercises}


def graded(grade: Grade) -> dict[str, Any]:
    content = document(grade.course, grade.report)
    for entry in content["exercises"]:
        entry["score"], entry["max_score"] = grade.points(entry["slug"])
    totals = {"score": None if grade.fault else grade.score, "max_score": grade.max_score}
    return content | totals | {"reproduce": grade.reproduce, "notes": grade.notes}


def encode(content: Any) -> bytes:
    return msgspec.json.format(msgspec.json.encode(content)) + b"\n"


def _exercise(course: Course, result: ExerciseResult) -> dict[str, Any]:
    checks = [
        {
            "name": check.name,
            "function": check.function,
            "status": check.status,
            "message": wording.message(course, result.slug, check),
            "mistake": check.mistake,
            "claim": check.claim,
            "edge": check.edge,
            "line": check.line,
        }
        for check in result.checks
    ]
    return {
        "slug": result.slug,
        "status": result.status,
        "path": result.path,
        "fault": result.fault,
        "checks": checks,
    }
