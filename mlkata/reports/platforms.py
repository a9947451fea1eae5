"""The results files of Gradescope, PrairieLearn and Classroom 50."""

import os
from datetime import UTC, datetime
from typing import Any

from mlkata.grading.score import Grade
from mlkata.reports import feedback

PRAIRIELEARN_BYTES = 2**20
CLASSROOM50_CHARACTERS = 2000


def gradescope(grade: Grade) -> dict[str, Any]:
    # Without "text", Gradescope renders the top-level output as HTML.
    formats = dict.fromkeys(["output_format", "test_output_format", "test_name_format"], "text")
    tests = [
        {
            "name": mark.name,
            "score": mark.score,
            "max_score": mark.max_score,
            "status": "passed" if mark.passed else "failed",
            "output": feedback.of_mark(grade, mark),
            "output_format": "text",
        }
        for mark in grade.marks
    ]
    return {"score": grade.score, "output": feedback.overview(grade), **formats, "tests": tests}


def prairielearn(grade: Grade) -> dict[str, Any]:
    """Text goes only in `output` fields, which are shown as they are."""
    if grade.fault:
        # An ungradable submission costs no attempt.
        return {"gradable": False, "format_errors": [feedback.GRADER_FAULT]}
    limit = feedback.share_of(PRAIRIELEARN_BYTES, grade)
    tests = [
        {
            "name": mark.name,
            "points": mark.score,
            "max_points": mark.max_score,
            "output": feedback.of_mark(grade, mark, limit),
        }
        for mark in grade.marks
    ]
    return {
        "gradable": True,
        "score": grade.score / (grade.max_score or 1),
        "output": feedback.clipped(feedback.overview(grade), limit),
        "tests": tests,
    }


def classroom50(grade: Grade) -> dict[str, Any]:
    """The schema allows no other top-level keys, so the first test carries the overview."""
    setting = os.environ.get
    tests = [
        {
            "test-name": mark.name,
            "passed": mark.passed,
            "score": mark.score,
            "max-score": mark.max_score,
            "output": feedback.of_mark(grade, mark, CLASSROOM50_CHARACTERS),
        }
        for mark in grade.marks
    ]
    tests[0]["overview"] = feedback.clipped(feedback.overview(grade), CLASSROOM50_CHARACTERS)
    commit = setting("COMMIT_URL", "")
    return {
        "schema": "classroom50/result/v1",
        "classroom": setting("CLASSROOM", ""),
        "assignment": setting("ASSIGNMENT", ""),
        "assignment_type": setting("ASSIGNMENT_TYPE", "individual"),
        "owner": setting("OWNER") or setting("USERNAME", ""),
        "submission": setting("SUBMISSION_TAG", "submit/local"),
        "commit": commit,
        "release": setting("RELEASE_URL", ""),
        "review": setting("REVIEW_URL", commit),
        "datetime": datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
        "score": grade.score,
        "max-score": grade.max_score,
        "tests": tests,
    }
