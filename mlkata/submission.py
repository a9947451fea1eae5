"""Finds the exercise files among a learner's files, and reads them."""

import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from importlib.util import decode_source
from pathlib import Path, PurePath

from mlkata.child.messages import Load, Source
from mlkata.course import Course, Exercise
from mlkata.errors import UsageError

MAX_FILE_BYTES = 1_000_000
MAX_ENTRIES = 20_000

# What browsers and course platforms add to the name of a second copy.
_COPY_NUMBER = re.compile(r"( ?\(\d+\)|-\d+)+$")
_IMPORT = re.compile(r"\b(?:from|import)\b[^\n(]*(?:\([^)]*)?")
# Beside exercises/, these hold the course's own files, some of which are named by slug too.
_COURSE_FOLDERS = {
    "audit",
    "bench",
    "checks",
    "docs",
    "examples",
    "figures",
    "mlkata",
    "site",
    "solutions",
    "stubs",
    "tests",
    "theme",
}


class Unreadable(Exception):
    """Why a file cannot be used, as the end of a sentence about it."""


class Files:
    """Someone's `<slug>.py` files, nested or flat. Subclasses say where the bytes come from."""

    def __init__(self, course: Course, names: Iterable[PurePath]) -> None:
        self.course = course
        self.candidates: dict[str, list[PurePath]] = defaultdict(list)
        self.unmatched: list[PurePath] = []
        for name in learners_own(names):
            if name.suffix.casefold() == ".py" and slug_of(name) in course.exercises:
                self.candidates[slug_of(name)].append(name)
            elif name.name != "__init__.py":
                self.unmatched.append(name)

    def content(self, name: PurePath) -> bytes:
        """The file's bytes, of which one more than the limit is enough."""
        raise NotImplementedError

    def shown(self, name: PurePath) -> str:
        return _encodable(name.as_posix())

    def location(self, name: PurePath) -> PurePath:
        return name

    def name(self, exercise: Exercise) -> PurePath:
        """The exercise's file, or where it belongs."""
        return next(iter(self.candidates.get(exercise.slug, [])), exercise.file(""))

    def load(self, exercise: Exercise) -> Load:
        """The exercise's text with that of every exercise that it may import.

        Learner code can import nothing but these, so they also make a sound cache key.
        """
        sources: dict[str, Source] = {}
        pending = {exercise.slug}
        while pending:
            slug = pending.pop()
            sources[slug] = self._source(self.course.exercises[slug])
            imports = " ".join(_IMPORT.findall(sources[slug].text.replace("\\\n", " ")))
            named = set(re.findall(r"\w+", imports)) & self.course.exercises.keys()
            pending |= named - sources.keys()
        return Load(exercise.slug, dict(sorted(sources.items())))

    def _source(self, exercise: Exercise) -> Source:
        name, found = self.name(exercise), self.candidates.get(exercise.slug, [])
        source = Source(
            path=_encodable(str(self.location(name))),
            shown=self.shown(name),
            part=exercise.part,
            functions=exercise.functions,
            allow=exercise.allow,
            ban=exercise.ban,
            missing=not found,
        )
        try:
            source.text = self._text(found) if found else ""
        except Unreadable as reason:
            source.refusal = f"{' and '.join(map(self.shown, found[:10]))} {reason}"
        return source

    def _text(self, names: list[PurePath]) -> str:
        try:
            data = self.content(names[0])
            if any(self.content(other) != data for other in names[1:]):
                raise Unreadable("could each be this exercise, and they differ. Keep only one.")
            if len(data) > MAX_FILE_BYTES:
                raise Unreadable("is larger than the limit of 1 MB.")
            return _encodable(decode_source(data))
        except (UnicodeError, SyntaxError, LookupError):
            raise Unreadable("is not UTF-8 text. Save it again as UTF-8.") from None
        except OSError as error:
            raise Unreadable(f"cannot be read: {error.strerror}.") from None


class Submission(Files):
    """The files of a folder that its owner is checking."""

    def __init__(self, course: Course, folder: Path) -> None:
        self.folder = folder.absolute()
        names = (path.relative_to(self.folder) for path in files_under(self.folder))
        super().__init__(course, (name for name in names if name.suffix.casefold() == ".py"))

    def content(self, name: PurePath) -> bytes:
        if not self.location(name).is_file():
            raise Unreadable("is not an ordinary file.")
        with self.location(name).open("rb") as file:
            return file.read(MAX_FILE_BYTES + 1)

    def shown(self, name: PurePath) -> str:
        return shown_path(self.location(name))

    def location(self, name: PurePath) -> Path:
        return self.folder / name

    def path(self, exercise: Exercise) -> Path:
        return self.location(self.name(exercise))


def learners_own(names: Iterable[PurePath]) -> list[PurePath]:
    """Leaves out what tools scatter about and, in a whole clone, everything but exercises/."""
    names = [name for name in names if not any(map(is_litter, name.parts))]
    clones = {
        name.parts[: name.parts.index("exercises")] for name in names if "exercises" in name.parts
    }
    return sorted(name for name in names if not any(_is_course_file(name, root) for root in clones))


def _is_course_file(name: PurePath, root: tuple[str, ...]) -> bool:
    inside = name.parts[len(root) :] if name.parts[: len(root)] == root else None
    if not inside:
        return False
    return (
        inside[0] in _COURSE_FOLDERS
        or (len(inside) == 1 and name.suffix.casefold() != ".py")
        or inside == ("noxfile.py",)
    )


def is_litter(name: str) -> bool:
    return name.startswith(".") or name in {"__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"}


def slug_of(path: PurePath) -> str:
    """The slug that a file's name stands for: `Cross Validation (1).py` is cross_validation."""
    letters = unicodedata.normalize("NFKD", path.stem[:200]).casefold()
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter)).strip()
    return re.sub(r"[\s-]+", "_", _COPY_NUMBER.sub("", plain).strip())


def shown_path(path: Path) -> str:
    """A path as messages show it: relative if it is under the working directory."""
    shown = path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
    return _encodable(shown.as_posix())


def files_under(folder: Path) -> Iterator[Path]:
    """Files, and links of any kind, which are never followed. Environments are passed over."""
    seen = 0
    for parent, folders, files in os.walk(folder):
        if "pyvenv.cfg" in files:
            folders.clear()
            continue
        folders[:] = [name for name in folders if not is_litter(name)]
        seen += len(folders) + len(files)
        if seen > MAX_ENTRIES:
            raise UsageError(f"{folder} holds more than the limit of {MAX_ENTRIES:,} files.")
        yield from (Path(parent, name) for name in files)
        yield from (Path(parent, name) for name in folders if Path(parent, name).is_symlink())


def _encodable(text: str) -> str:
    return text.encode(errors="replace").decode()
