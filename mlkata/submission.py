"""Finds a learner's files in a folder and reads them."""

import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from importlib.util import decode_source
from pathlib import Path

from mlkata.child.messages import Load, Source
from mlkata.course import REGISTRY, Course, Exercise
from mlkata.errors import UsageError

MAX_FILE_BYTES = 1_000_000
MAX_ENTRIES = 20_000

# What browsers and course platforms add to the name of a second copy.
_COPY_NUMBER = re.compile(r"(\s*\(\d+\)|-\d+)+$")


class Submission:
    """The `<slug>.py` files of one folder, nested or flat."""

    def __init__(self, course: Course, folder: Path, shown_from: Path | None = None) -> None:
        self.course = course
        # A whole clone also holds solutions/, which is not the learner's work.
        self.folder = (folder / "exercises" if (folder / REGISTRY).exists() else folder).absolute()
        self._shown_from = shown_from or Path.cwd()
        self.candidates: dict[str, list[Path]] = defaultdict(list)
        self.unmatched: list[Path] = []
        for path in _python_files(self.folder):
            if (slug := slug_of(path)) in course.exercises:
                self.candidates[slug].append(path)
            elif path.name != "__init__.py":
                self.unmatched.append(path)

    def shown(self, path: Path) -> str:
        return shown_path(path, self._shown_from)

    def path(self, exercise: Exercise) -> Path:
        """Where the exercise's file is, or where it belongs."""
        found = self.candidates.get(exercise.slug)
        return found[0] if found else self.folder / exercise.file("")

    def load(self, exercise: Exercise) -> Load:
        """The exercise's text with that of every exercise it may import.

        Learner code can import nothing but these, so they also make a sound cache key.
        """
        sources: dict[str, Source] = {}
        pending = {exercise.slug}
        while pending:
            slug = pending.pop()
            sources[slug] = source = self._read(self.course.exercises[slug])
            # Stubs do not say "import ridge", so prose alone rarely pulls a file in.
            imports = " ".join(
                re.findall(r"\b(?:from|import|exercises)\b(?:\s*\([^)]*|.*\\\n|.)*", source.text)
            )
            pending |= (
                set(re.findall(r"\w+", imports)) & self.course.exercises.keys() - sources.keys()
            )
        return Load(exercise.slug, dict(sorted(sources.items())))

    def _read(self, exercise: Exercise) -> Source:
        path = self.path(exercise)
        source = Source(
            path=str(path).encode(errors="replace").decode(),
            shown=self.shown(path),
            part=exercise.part,
            functions=exercise.functions,
            allow=exercise.allow,
            ban=exercise.ban,
        )
        found = self.candidates.get(exercise.slug, [])
        try:
            if not found:
                source.missing = True
            elif len(found) > 1:
                names = " and ".join(self.shown(path) for path in found)
                source.refusal = f"{names} could each be {exercise.slug}. Keep only one of them."
            elif path.stat().st_size > MAX_FILE_BYTES:
                source.refusal = f"{source.shown} is larger than the limit of 1 MB."
            else:
                source.text = decode_source(path.read_bytes())
        except (UnicodeError, SyntaxError, LookupError):
            source.refusal = f"{source.shown} is not UTF-8 text. Save it again as UTF-8."
        except OSError as error:
            source.refusal = f"{source.shown} cannot be read: {error.strerror}."
        return source


def slug_of(path: Path) -> str:
    """The slug that a file's name stands for: `Cross Validation (1).py` is cross_validation."""
    letters = unicodedata.normalize("NFKD", path.stem).casefold()
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter)).strip()
    return re.sub(r"[\s-]+", "_", _COPY_NUMBER.sub("", plain))


def shown_path(path: Path, base: Path | None = None) -> str:
    """A path as messages show it: relative where that is shorter to read."""
    base = base or Path.cwd()
    shown = path.relative_to(base) if path.is_relative_to(base) else path
    return shown.as_posix().encode(errors="replace").decode()


def _python_files(folder: Path) -> Iterator[Path]:
    seen = 0
    for parent, folders, files in os.walk(folder):
        if "pyvenv.cfg" in files:
            folders.clear()
            continue
        folders[:] = sorted(name for name in folders if not name.startswith((".", "__")))
        seen += len(folders) + len(files)
        if seen > MAX_ENTRIES:
            raise UsageError(
                f"{folder} holds more than {MAX_ENTRIES:,} files: is it the right folder?"
            )
        for name in sorted(files):
            path = Path(parent, name)
            if path.suffix.casefold() == ".py" and not name.startswith(".") and path.is_file():
                yield path
