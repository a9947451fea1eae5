"""Someone else's files: read with limits, never unpacked to disk and never through a link."""

import io
import re
import stat
import zipfile
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePath, PurePosixPath

from mlkata.course import Course
from mlkata.errors import UsageError
from mlkata.submission import (
    MAX_ENTRIES,
    MAX_FILE_BYTES,
    Files,
    Unreadable,
    files_under,
    learners_own,
)

MAX_ARCHIVE_BYTES = 100_000_000
_MAX_NESTING = 2
_MAX_NOTES = 20


class Refused(Exception):
    """Why a whole submission is not graded."""


@dataclass(frozen=True)
class Entry:
    """A file in a folder or an archive. `read` takes the most bytes that are wanted."""

    name: PurePosixPath
    size: int
    read: Callable[[int], bytes]
    in_archive: bool = False
    is_link: bool = False

    def renamed(self, *parts: str) -> "Entry":
        return replace(self, name=PurePosixPath(*parts))

    @property
    def escapes(self) -> bool:
        return (
            self.name.is_absolute()
            or ".." in self.name.parts
            or bool(re.match(r"[A-Za-z]:/", str(self.name)))
        )


class Upload(Files):
    """If it is refused it holds no files, and its notes say why."""

    def __init__(self, course: Course, entries: Callable[[], Iterable[Entry]]) -> None:
        refusal = []
        try:
            self._entries: dict[PurePath, Entry] = _distinct(
                _unpacked(list(entries()), _MAX_NESTING)
            )
        except (Refused, UsageError) as reason:
            self._entries, refusal = {}, [f"The submission was refused: {reason}"]
        super().__init__(course, self._entries)
        self._refusal = refusal

    def content(self, name: PurePath) -> bytes:
        if self._entries[name].is_link:
            raise Unreadable("is a link or a device. Hand in the file itself.")
        try:
            return self._entries[name].read(MAX_FILE_BYTES + 1)
        except Refused as reason:
            raise Unreadable(f"cannot be read: {reason}") from None

    def notes(self, slugs: Iterable[str]) -> list[str]:
        """Everything that was handed in and not graded, by name."""
        notes = list(self._refusal)
        for slug in slugs:
            if refusal := self.load(self.course.exercises[slug]).sources[slug].refusal:
                notes.append(refusal)
        strays = [self.shown(name) for name in self.unmatched]
        notes += [
            f"{name} matches no exercise, and was not graded." for name in strays[:_MAX_NOTES]
        ]
        if len(strays) > _MAX_NOTES:
            notes.append(f"Nor were {len(strays) - _MAX_NOTES} more files.")
        return notes


def entries_at(path: Path) -> list[Entry]:
    """The files of a folder, or a single file, which may be an archive."""
    if path.is_dir() and not path.is_symlink():
        return [file_entry(file, file.relative_to(path)) for file in files_under(path)]
    return [file_entry(path, PurePath(path.name))]


def file_entry(path: Path, name: PurePath) -> Entry:
    def read(limit: int) -> bytes:
        with path.open("rb") as file:
            return file.read(limit)

    status = path.lstat()
    return Entry(
        PurePosixPath(*name.parts), status.st_size, read, is_link=not stat.S_ISREG(status.st_mode)
    )


def archive_entries(file: Path | io.BytesIO) -> list[Entry]:
    try:
        archive = zipfile.ZipFile(file)
    except Exception as error:  # zipfile raises a dozen kinds on damaged input.
        raise Refused(f"it is not a readable zip file ({error})") from None
    return [
        Entry(
            PurePosixPath(info.filename.replace("\\", "/")),
            info.file_size,
            partial(_read_member, archive, info),
            in_archive=True,
            is_link=stat.S_ISLNK(info.external_attr >> 16),
        )
        for info in archive.infolist()
        if info.filename.strip("./\\") and not info.filename.endswith(("/", "\\"))
    ]


def _read_member(archive: zipfile.ZipFile, info: zipfile.ZipInfo, limit: int) -> bytes:
    # zipfile sets no bound on what one block of bzip2 or LZMA may expand to.
    if info.compress_type not in {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
        raise Refused("it is not compressed with Deflate, the usual method for zip files.")
    try:
        with archive.open(info) as member:
            return member.read(limit)
    except Exception as error:
        raise Refused(f"the zip file is damaged or encrypted ({error}).") from None


def _unpacked(entries: list[Entry], nesting: int) -> list[Entry]:
    """The entries, with each archive among them replaced by what it holds."""
    packed = [entry for entry in entries if entry.in_archive]
    _refuse_unsafe(packed)
    wanted = set(learners_own(entry.name for entry in entries))
    result: list[Entry] = []
    for entry in (entry for entry in entries if entry.name in wanted):
        if entry.name.suffix.casefold() == ".zip" and nesting and not entry.is_link:
            inside = _unpacked(_members(entry), nesting - 1)
            result += [member.renamed(*entry.name.parts, *member.name.parts) for member in inside]
            _refuse_unsafe([each for each in result if each.in_archive])
        else:
            result.append(entry)
    return result


def _members(archive: Entry) -> list[Entry]:
    try:
        if archive.size > MAX_ARCHIVE_BYTES:
            raise Refused(f"it is larger than the limit of {MAX_ARCHIVE_BYTES // 10**6} MB.")
        return archive_entries(io.BytesIO(archive.read(MAX_ARCHIVE_BYTES)))
    except (Refused, OSError) as reason:
        raise Refused(f"{archive.name}: {reason}") from None


def _refuse_unsafe(packed: list[Entry]) -> None:
    if len(packed) > MAX_ENTRIES or sum(entry.size for entry in packed) > MAX_ARCHIVE_BYTES:
        limits = f"{MAX_ARCHIVE_BYTES // 10**6} MB or {MAX_ENTRIES:,} files"
        raise Refused(f"the archive unpacks to more than the limit of {limits}.")
    for entry in packed:
        if entry.escapes:
            raise Refused(f"{entry.name} points outside the archive's folder.")
        if entry.is_link:
            raise Refused(f"the archive holds a link, {entry.name}.")


def _distinct(entries: list[Entry]) -> dict[PurePath, Entry]:
    """An archive can hold one name twice. Both must count as candidates."""
    named: dict[PurePath, Entry] = {}
    for number, entry in enumerate(entries):
        is_taken = entry.name in named
        named[entry.name.with_stem(f"{entry.name.stem} ({number})") if is_taken else entry.name] = (
            entry
        )
    return named
