"""Loads a reference solution into this process, under the same rules as a learner's file."""

from types import ModuleType

from mlkata.child.messages import Load
from mlkata.child.modules import Modules
from mlkata.course import Course, Exercise
from mlkata.submission import Submission


def reference_sources(course: Course, exercise: Exercise) -> Load:
    return Submission(course, course.root / "solutions").load(exercise)


def reference(course: Course, exercise: Exercise) -> ModuleType:
    return Modules(reference_sources(course, exercise).sources).load(exercise.slug)
