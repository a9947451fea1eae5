"""Judges the submissions that a model wrote from the stubs and pages, without seeing the checks."""

from pathlib import Path

from audit.tally import Tally
from mlkata.course import Course, Exercise
from mlkata.judge.exercise import judge
from mlkata.reference import reference_sources
from mlkata.result import ExerciseResult

SUBMISSIONS = Path(__file__).parent / "submissions"


def right(course: Course, exercise: Exercise, seeds: range) -> Tally:
    tally = Tally()
    files = [course.root / exercise.file("solutions"), *_files(exercise, "right")]
    for seed in seeds:
        for path in files:
            result = _judged(course, exercise, path, seed)
            stops = result.fault or ", ".join(f"{s.function} at {s.name}" for s in result.stops)
            tally.count("runs of right solutions")
            tally.expect(
                result.status == "passed", "runs passed", f"{path.name} on seed {seed}: {stops}"
            )
    return tally


def wrong(course: Course, exercise: Exercise, seeds: range) -> Tally:
    """Each file holds one wrong function, and whatever that needs."""
    tally = Tally()
    for path in _files(exercise, "wrong"):
        result = _judged(course, exercise, path, seeds[0])
        tally.count("wrong solutions")
        tally.expect(
            result.status == "failed", "wrong solutions caught", f"{path.name} is not caught"
        )
        tally.count("wrong solutions named", any(stop.mistake for stop in result.stops))
    return tally


def _files(exercise: Exercise, kind: str) -> list[Path]:
    return sorted((SUBMISSIONS / exercise.slug).glob(f"{kind}*.py"))


def _judged(course: Course, exercise: Exercise, path: Path, seed: int) -> ExerciseResult:
    load = reference_sources(course, exercise)
    load.sources[exercise.slug].text = path.read_text("utf-8")
    return judge(course, load, seed)
