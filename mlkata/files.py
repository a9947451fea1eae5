"""Writing files without ever leaving half of one."""

import os
from contextlib import suppress
from itertools import count
from pathlib import Path

from mlkata.course import Course
from mlkata.errors import UsageError


def write_atomically(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.exists() and not path.is_file():  # Such as /dev/stdout.
        path.write_bytes(data)
        return
    path = path.resolve()
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def state_folder(course: Course) -> Path:
    """The course's folder for caches and backups, made so that git ignores it."""
    if not course.state:
        raise UsageError("This needs a workspace. Make one with: mlkata init DIR")
    if not (ignore := course.state / ".gitignore").exists():
        write_atomically(ignore, b"*\n")
    return course.state


def back_up(path: Path, folder: Path) -> Path:
    """Copy a file into a folder, under a name that no earlier backup has."""
    folder.mkdir(exist_ok=True)
    for number in count(1):
        copy = folder / f"{path.name}.{number}.bak"
        with suppress(FileExistsError), copy.open("xb") as file:
            file.write(path.read_bytes())
            break
    return copy
