"""Imports an exercise's checks, and its catalogue of mistakes when one is needed."""

import importlib
import importlib.util
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from mlkata.course import Course, Exercise
from mlkata.errors import CourseError
from mlkata.kit.function import Function, Mistake


def functions(course: Course, exercise: Exercise) -> list[Function]:
    """The exercise's functions in the registry's order, each with its claims."""
    with _without_bytecode():
        _import_package(course.root / "checks")
        module = importlib.import_module(f"checks.{exercise.part}.test_{exercise.slug}")
    found = [getattr(module, name, None) for name in exercise.functions]
    for name, function in zip(exercise.functions, found, strict=True):
        if not isinstance(function, Function) or not function.claims:
            raise CourseError(f"{exercise.check_file.as_posix()} makes no claim about {name}")
    for name, value in vars(module).items():
        if name.startswith("test_") and getattr(value, "function", None) not in found:
            raise CourseError(
                f"{name} would never run: it is not a claim about a registered function"
            )
    return [function for function in found if function]


def catalogue(function: Function) -> list[Mistake]:
    package, _, name = function.returns.__module__.rpartition(".")
    module = f"{package}.mistakes_{name.removeprefix('test_')}"
    if module not in sys.modules and importlib.util.find_spec(module):
        with _without_bytecode():
            importlib.import_module(module)
    return function.mistakes


@contextmanager
def _without_bytecode() -> Iterator[None]:
    """Python reuses bytecode after an edit that keeps the file's size and its time in seconds."""
    before, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        yield
    finally:
        sys.dont_write_bytecode = before


def _import_package(folder: Path) -> None:
    """Make `folder` the package `checks`, without putting learner files on the import path."""
    entry = folder / "__init__.py"
    if (loaded := sys.modules.get("checks")) is not None:
        if Path(loaded.__file__ or "").resolve() != entry.resolve():
            raise CourseError(f"another course's checks are already loaded: {loaded.__file__}")
        return
    spec = importlib.util.spec_from_file_location("checks", entry)
    assert spec and spec.loader
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    sys.modules["checks"] = module
