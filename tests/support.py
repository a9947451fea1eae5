"""Helpers for the tests. None of them reads exercises/, which belongs to the learner."""

from pathlib import Path

from mlkata.course import Course
from mlkata.judge.exercise import judge
from mlkata.reports import wording
from mlkata.submission import Submission

ROOT = Path(__file__).resolve().parent.parent
COURSE = Course.at(ROOT)
SOLUTIONS = ROOT / "solutions"
SECOND_SOLUTIONS = ROOT / "tests" / "second_solutions"


def judged(folder, exercise, seed=0):
    result = judge(COURSE, Submission(COURSE, folder).load(exercise), seed)
    assert result.fault is None, f"seed {seed}: {result.fault}"
    return result


def described(slug, check):
    return f"{check.function} {check.name} {check.status}\n{wording.message(COURSE, slug, check)}"


def assert_passed(result, seed=0):
    stops = "\n\n".join(described(result.slug, check) for check in result.stops)
    assert result.status == "passed", f"seed {seed}: {stops}"
