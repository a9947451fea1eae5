"""Results kept by the content of everything that they depend on."""

import hashlib
import sys
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

import msgspec

from mlkata.child.messages import Load
from mlkata.course import PACKAGE, REGISTRY, Course
from mlkata.files import state_folder, write_atomically
from mlkata.result import ExerciseResult

_LIBRARIES = ("numpy", "scipy", "scikit-learn", "hypothesis", "msgspec")


class _Entry(msgspec.Struct):
    key: str
    result: ExerciseResult


class Cache:
    """A lost, corrupt or read-only cache only costs time."""

    def __init__(self, course: Course, seed: int) -> None:
        self._course = course
        self._context = f"{fingerprint(course)} {seed}".encode()

    def get(self, load: Load) -> ExerciseResult | None:
        if self._course.state:
            with suppress(OSError, ValueError):
                entry = msgspec.json.decode(
                    (self._course.state / self._name(load)).read_bytes(), type=_Entry
                )
                return entry.result if entry.key == self._key(load) else None
        return None

    def put(self, load: Load, result: ExerciseResult) -> None:
        if self._course.state and result.repeatable:
            with suppress(OSError):
                entry = msgspec.json.encode(_Entry(self._key(load), result))
                write_atomically(state_folder(self._course) / self._name(load), entry)

    def _name(self, load: Load) -> Path:
        """One entry for each file, so the cache does not grow as the learner works."""
        return Path(
            "cache", f"{load.slug}-{digest(load.sources[load.slug].path.encode())[:12]}.json"
        )

    def _key(self, load: Load) -> str:
        return digest(self._context + msgspec.msgpack.encode(load))


def fingerprint(course: Course) -> str:
    """Changes with the engine, the checks, the registry, Python or a library."""
    engine = [
        path for path in PACKAGE.rglob("*.py") if "bundled" not in path.relative_to(PACKAGE).parts
    ]
    checks = [
        path
        for path in (course.root / "checks").rglob("*")
        if path.is_file() and path.suffix != ".pyc"
    ]
    files = [
        (path.name, digest(path.read_bytes()))
        for path in sorted([*engine, *checks, course.root / REGISTRY])
    ]
    return digest(repr([files, sys.version, [version(name) for name in _LIBRARIES]]).encode())


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
