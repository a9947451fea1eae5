"""The registry of parts and exercises, and where a course keeps its files."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Annotated, Literal, Self

import msgspec

from mlkata.errors import UsageError, nearest

REGISTRY = "course.toml"
PACKAGE = Path(__file__).resolve().parent

Slug = Annotated[str, msgspec.Meta(pattern=r"^[a-z][a-z0-9_]*$")]
# Even, so that half marks are whole numbers.
Points = Annotated[int, msgspec.Meta(ge=0, multiple_of=2)]


class Exercise(msgspec.Struct, forbid_unknown_fields=True):
    slug: Slug
    title: str
    points: dict[str, Points]
    allow: list[str] = []
    ban: list[str] = []
    builds_on: list[Slug] = []
    part: str = ""

    @property
    def functions(self) -> list[str]:
        return list(self.points)

    def file(self, folder: str, name: str = "{}.py") -> Path:
        """This exercise's file under one of the course's top folders."""
        return Path(folder, self.part, name.format(self.slug))

    @property
    def page(self) -> Path:
        return self.file("docs", "{}.md")

    @property
    def check_file(self) -> Path:
        return self.file("checks", "test_{}.py")


class Part(msgspec.Struct, forbid_unknown_fields=True):
    slug: Slug
    title: str
    exercises: list[Exercise] = msgspec.field(name="exercise", default_factory=list)

    def __post_init__(self) -> None:
        for exercise in self.exercises:
            exercise.part = self.slug


class Registry(msgspec.Struct, forbid_unknown_fields=True):
    format: Literal[1]
    parts: list[Part] = msgspec.field(name="part")
    seed: int | None = None

    def __post_init__(self) -> None:
        slugs = [exercise.slug for part in self.parts for exercise in part.exercises]
        if repeated := {slug for slug in slugs if slugs.count(slug) > 1}:
            raise ValueError(f"two exercises have the slug {min(repeated)}")


@dataclass(frozen=True)
class Course:
    root: Path
    parts: list[Part]
    #: An assignment's seed for grading. Only the instructor's copy of a course has one.
    seed: int | None = None

    @classmethod
    def at(cls, root: Path) -> Self:
        path = root / REGISTRY
        try:
            registry = msgspec.convert(tomllib.loads(path.read_text("utf-8-sig")), Registry)
        except FileNotFoundError:
            raise UsageError(f"{root} is not a course: it has no {REGISTRY}.") from None
        except (OSError, ValueError) as error:
            raise UsageError(f"Cannot read {path}: {error}") from None
        return cls(
            root.resolve(), [part for part in registry.parts if part.exercises], registry.seed
        )

    @classmethod
    def packaged(cls) -> Self:
        """The course inside the wheel or, for an editable install, its checkout."""
        bundled = PACKAGE / "bundled"
        return cls.at(bundled if (bundled / REGISTRY).exists() else PACKAGE.parent)

    @classmethod
    def find(cls, given: Path | None = None) -> Self:
        """The given course, else the one around the working directory, else the package's."""
        root = given or cls.root_around()
        return cls.at(root) if root else cls.packaged()

    @staticmethod
    def root_around() -> Path | None:
        folders = Path.cwd(), *Path.cwd().parents
        return next((folder for folder in folders if (folder / REGISTRY).is_file()), None)

    @cached_property
    def exercises(self) -> dict[str, Exercise]:
        return {exercise.slug: exercise for part in self.parts for exercise in part.exercises}

    @property
    def state(self) -> Path | None:
        """The folder for caches and backups. The installed package is never written to."""
        return None if self.root.is_relative_to(PACKAGE) else self.root / ".mlkata"

    def has_solution(self, exercise: Exercise) -> bool:
        """False in a handout, which holds the stubs in place of the solutions."""
        return (self.root / exercise.file("solutions")).exists()

    def select(self, names: Sequence[str]) -> list[Exercise]:
        """The named exercises and parts in teaching order, or everything if none is named."""
        groups = {part.slug: part.exercises for part in self.parts}
        groups |= {slug: [exercise] for slug, exercise in self.exercises.items()}
        wanted = {e.slug for name in names for e in groups[_known(name, list(groups))]}
        return [e for e in self.exercises.values() if e.slug in wanted or not names]

    def exercise(self, name: str) -> Exercise:
        return self.exercises[_known(name, list(self.exercises))]


def _known(name: str, slugs: list[str]) -> str:
    # Tab completion gives the path of the exercise's file.
    slug = Path(name).stem.casefold().replace("-", "_")
    if slug in slugs:
        return slug
    guess = nearest(slug, slugs)
    advice = f"Did you mean {guess}?" if guess else "The list command shows them all."
    raise UsageError(f"There is no exercise called {name!r}. {advice}")
