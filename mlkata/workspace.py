"""Makes a folder in which to work from an installed course."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from mlkata.cache import digest
from mlkata.contract import stub
from mlkata.course import REGISTRY, Course
from mlkata.files import write_atomically
from mlkata.submission import Submission

_COURSE_FOLDERS = ("checks", "docs", "figures", "solutions", "stubs")
_MANIFEST = ".mlkata-files.json"
_EXTRAS = {
    "pytest.ini": b"[pytest]\ntestpaths = checks\naddopts = -p mlkata.pytest_plugin\n",
    ".gitignore": b"__pycache__/\n.hypothesis/\n.pytest_cache/\nplots/\n",
}


@dataclass
class Changes:
    added: list[Path] = field(default_factory=list)
    updated: list[Path] = field(default_factory=list)
    #: Course files that differ from the package's because someone edited them.
    kept: list[Path] = field(default_factory=list)


def fill(course: Course, folder: Path) -> Changes:
    """Add what is missing. Course files that were never edited are brought up to date.

    An exercise file that exists is never touched.
    """
    changes = Changes()
    folder.mkdir(parents=True, exist_ok=True)
    if folder.resolve() != course.root:
        _copy_course(course, folder, changes)
    existing = Submission(course, folder / "exercises").candidates
    for exercise in course.exercises.values():
        path = folder / exercise.file("exercises")
        if exercise.slug not in existing and _create(path, stub(course, exercise).encode()):
            changes.added.append(path)
    return changes


def _copy_course(course: Course, folder: Path, changes: Changes) -> None:
    written: dict[str, str] = {}
    with suppress(OSError, ValueError):
        written = msgspec.json.decode((folder / _MANIFEST).read_bytes(), type=dict[str, str])
    for name, data in _course_files(course):
        path = folder / name
        if _create(path, data):
            changes.added.append(path)
        elif (present := _content(path.read_bytes())) != _content(data):
            if present != written.get(name):
                changes.kept += [path] * (name not in _EXTRAS)
                continue
            write_atomically(path, data)
            changes.updated.append(path)
        written[name] = _content(data)
    write_atomically(folder / _MANIFEST, msgspec.json.format(msgspec.json.encode(written)))


def _content(data: bytes) -> str:
    # Git on Windows changes line endings, which is not an edit.
    return digest(data.replace(b"\r\n", b"\n"))


def _course_files(course: Course) -> Iterator[tuple[str, bytes]]:
    yield from _EXTRAS.items()
    nested = [path for name in _COURSE_FOLDERS for path in sorted((course.root / name).rglob("*"))]
    for path in [course.root / REGISTRY, *nested]:
        if path.is_file() and path.suffix != ".pyc":
            yield path.relative_to(course.root).as_posix(), path.read_bytes()


def _create(path: Path, data: bytes) -> bool:
    """Write a file only if there is none, and say whether it was written."""
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("xb") as file:
            file.write(data)
    except FileExistsError:
        return False
    return True
