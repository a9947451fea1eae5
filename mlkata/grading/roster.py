"""Works out who handed in what, from a folder of students or a platform's download."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePath

import yaml

from mlkata.course import REGISTRY, Course
from mlkata.errors import UsageError
from mlkata.grading.upload import Entry, Refused, archive_entries, entries_at
from mlkata.submission import is_litter, slug_of

_CANVAS = re.compile(
    r"(?P<name>.*?)_(?:LATE_)?(?P<id>\d+)_(?:\d+_(?P<file>.+)|text\.html|link\.html)"
)
_CANVAS_ANONYMOUS = re.compile(r"(?:LATE_)?(?P<name>anon)_(?P<id>[A-Za-z0-9]+)_\d+_(?P<file>.+)")
_MOODLE = re.compile(r"(?P<name>.+)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)")
_GRADESCOPE = re.compile(r"submission_\d+")
_METADATA = "submission_metadata.yml"
_MAX_METADATA_BYTES = 200_000_000


@dataclass
class Student:
    name: str
    #: The platform's id, which for Moodle is that of the participant in this assignment.
    id: str = ""
    platform: str = ""
    email: str = ""
    #: Each lists some of the student's files. They are listed late, to keep memory flat.
    listings: list[Callable[[], list[Entry]]] = field(default_factory=list)

    def entries(self) -> Iterator[Entry]:
        for listing in self.listings:
            yield from listing()


@dataclass
class Roster:
    students: list[Student]
    #: What the source holds that belongs to nobody.
    ignored: list[str]


@dataclass
class _Item:
    """A file or a folder at one level of the source."""

    name: str
    is_folder: bool
    #: A folder's files, named from inside it, or the file itself.
    listing: Callable[[], list[Entry]]
    children: Callable[[], list["_Item"]] = list


def read_roster(course: Course, source: Path, skip: Path) -> Roster:
    items = _top_level(source, skip)
    while len(items) == 1 and items[0].is_folder and _wraps_a_class(course, items[0]):
        items = items[0].children()
    submitters = _gradescope_submitters(items)
    students: dict[tuple[str, str, str], Student] = {}
    ignored = []
    for item in items:
        owners, file_name = _owners(item, submitters)
        if not owners and item.name != _METADATA:
            ignored.append(item.name)
        for owner in owners:
            owner.name = unicodedata.normalize("NFC", owner.name).encode(errors="replace").decode()
            student = students.setdefault((owner.name, owner.id, owner.email), owner)
            student.listings.append(
                partial(_renamed, item, file_name) if file_name else item.listing
            )
    if not students:
        raise UsageError(
            f"{source} holds no submissions. Give it one folder or zip for each student."
        )
    return Roster(sorted(students.values(), key=lambda s: (s.name.casefold(), s.id)), ignored)


def _owners(item: _Item, submitters: dict[str, list[Student]]) -> tuple[list[Student], str | None]:
    """Whose item this is and, for a file with a platform's prefix, its name without that."""
    if item.name in submitters:
        return submitters[item.name], None
    if found := _MOODLE.fullmatch(item.name):
        return [Student(found["name"], found["id"], "moodle")], None if item.is_folder else found[
            "file"
        ]
    if item.is_folder:
        return [Student(item.name)] * (item.name not in {"..", "/"}), None
    if found := _CANVAS_ANONYMOUS.fullmatch(item.name) or _CANVAS.fullmatch(item.name):
        return [Student(found["name"], found["id"], "canvas")], found["file"]
    return [Student(item.name[:-4])] * item.name.casefold().endswith(".zip"), None


def _renamed(item: _Item, name: str) -> list[Entry]:
    return [entry.renamed(name) for entry in item.listing()]


def _wraps_a_class(course: Course, folder: _Item) -> bool:
    """Whether a lone folder holds the students, and is not the one student of a small class."""
    if _MOODLE.fullmatch(folder.name) or _GRADESCOPE.fullmatch(folder.name):
        return False
    names = [child.name for child in folder.children()]
    if any(
        pattern.fullmatch(name) for name in names for pattern in (_CANVAS, _MOODLE, _GRADESCOPE)
    ):
        return True
    course_names = {"exercises", *course.exercises, *(part.slug for part in course.parts)}
    is_own_work = any(
        name == REGISTRY or name.endswith(".py") or slug_of(PurePath(name)) in course_names
        for name in names
    )
    return len(names) > 1 and not is_own_work


def _gradescope_submitters(items: list[_Item]) -> dict[str, list[Student]]:
    """Every member of a group gets the group's grade."""
    for item in items:
        if item.name == _METADATA and not item.is_folder:
            try:
                # The base loader builds only strings, lists and dicts, and keeps an id's zeros.
                loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
                metadata = yaml.load(item.listing()[0].read(_MAX_METADATA_BYTES), loader)
                return {
                    folder: [
                        Student(
                            who[":name"], who.get(":sid", ""), "gradescope", who.get(":email", "")
                        )
                        for who in record[":submitters"]
                    ]
                    for folder, record in metadata.items()
                    if record[":submitters"]
                }
            except (yaml.YAMLError, Refused, AttributeError, KeyError, TypeError) as error:
                raise UsageError(f"{_METADATA} is not in Gradescope's format: {error!r}") from None
    return {}


def _top_level(source: Path, skip: Path) -> list[_Item]:
    if source.is_dir():
        return _folder_items(source, skip.resolve())
    try:
        return _archive_items(archive_entries(source))
    except Refused as reason:
        raise UsageError(f"{source} is not a folder, and {reason}.") from None


def _folder_items(folder: Path, skip: Path) -> list[_Item]:
    return [
        _Item(
            path.name, path.is_dir(), partial(entries_at, path), partial(_folder_items, path, skip)
        )
        for path in sorted(folder.iterdir())
        if not is_litter(path.name) and path.resolve() != skip
    ]


def _archive_items(entries: list[Entry]) -> list[_Item]:
    files, folders = [], dict[str, list[Entry]]()
    for entry in entries:
        first, *rest = entry.name.parts
        if is_litter(first) and first != "..":
            continue
        if rest:
            folders.setdefault(first, []).append(entry.renamed(*rest))
        else:
            files.append(_Item(first, False, partial(list, [entry])))
    return files + [
        _Item(name, True, partial(list, inside), partial(_archive_items, inside))
        for name, inside in folders.items()
    ]
