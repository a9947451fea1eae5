"""Grades a class in parallel. Each result is saved as it comes, so a killed run loses nothing."""

import secrets
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

import msgspec

from mlkata.bridge.watchdog import seconds_per_call
from mlkata.cache import digest, fingerprint
from mlkata.child.messages import Confinement, Load
from mlkata.course import Course, Exercise
from mlkata.errors import UsageError
from mlkata.files import write_atomically
from mlkata.grading.roster import Student
from mlkata.grading.upload import Upload
from mlkata.result import ExerciseResult, Report
from mlkata.run import judge


class _Assignment(msgspec.Struct):
    seed: int
    format: int = 1


def random_seed() -> int:
    # Small enough for any JSON reader to hold exactly.
    return secrets.randbits(48)


def class_seed(out: Path, wanted: int | None, courses: int | None) -> int:
    """The seed kept with a class's results. The first run takes the course's, or draws one."""
    path = out / "assignment.json"
    if wanted is None and path.exists():
        try:
            return msgspec.json.decode(path.read_bytes(), type=_Assignment).seed
        except ValueError as error:
            raise UsageError(f"Cannot read the seed in {path}: {error}. Give --seed.") from None
    seed = next(seed for seed in (wanted, courses, random_seed()) if seed is not None)
    write_atomically(path, msgspec.json.encode(_Assignment(seed)))
    return seed


@dataclass
class Graded:
    student: Student
    report: Report
    notes: list[str]


@dataclass
class Batch:
    course: Course
    exercises: list[Exercise]
    seed: int
    confinement: Confinement | None
    #: Where results are saved, each under a hash of all that it depends on.
    folder: Path

    def grade(
        self, students: list[Student], pool: ProcessPoolExecutor, window: int
    ) -> Iterator[Graded]:
        """In order of finishing. At most `window` submissions are in memory at once."""
        running: dict[Future[list[ExerciseResult]], Callable[[list[ExerciseResult]], Graded]] = {}
        is_warm = False
        for student in students:
            upload = Upload(self.course, student.entries)
            loads = [upload.load(exercise) for exercise in self.exercises]
            notes = upload.notes(exercise.slug for exercise in self.exercises)
            path = self.folder / f"{digest(self._context + msgspec.msgpack.encode(loads))}.json"
            finish = partial(self._graded, student, notes)
            work = partial(_judge_and_save, self.course, self.seed, self.confinement, loads, path)
            if (saved := _saved(path)) is not None:
                yield finish(saved)
            elif is_warm:
                running[pool.submit(work)] = finish
                yield from _finished(running, leave=window - 1)
            else:
                # The pool forks at its first job, so workers inherit imports, inputs and oracles.
                is_warm = True
                yield finish(work())
        yield from _finished(running, leave=0)

    def _graded(self, student: Student, notes: list[str], results: list[ExerciseResult]) -> Graded:
        return Graded(student, Report(self.seed, results), notes)

    @cached_property
    def _context(self) -> bytes:
        conditions = self.seed, self.confinement is None, seconds_per_call()
        return repr((fingerprint(self.course), conditions)).encode()


def _finished(
    running: dict[Future[list[ExerciseResult]], Callable[[list[ExerciseResult]], Graded]],
    leave: int,
) -> Iterator[Graded]:
    while len(running) > leave:
        for future in wait(running, return_when=FIRST_COMPLETED).done:
            yield running.pop(future)(future.result())


def _saved(path: Path) -> list[ExerciseResult] | None:
    with suppress(OSError, ValueError):
        return msgspec.json.decode(path.read_bytes(), type=list[ExerciseResult])
    return None


def _judge_and_save(
    course: Course, seed: int, confinement: Confinement | None, loads: list[Load], path: Path
) -> list[ExerciseResult]:
    results = [judge(course, seed, confinement, load) for load in loads]
    if not any(result.fault for result in results):
        write_atomically(path, msgspec.json.encode(results))
    return results
