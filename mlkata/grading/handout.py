"""The files of an assignment: a repository for students, and the instructor's autograder."""

import io
import re
import tomllib
import zipfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import msgspec
import tomli_w

from mlkata.contract import stub
from mlkata.course import PACKAGE, REGISTRY, Course, Exercise
from mlkata.grading.redact import Redactor
from mlkata.templating import render

Tree = dict[str, bytes]

_GRADESCOPE_SCRIPTS = ("setup.sh", "run_autograder")
_CHECKS_IMPORT = re.compile(r"^\s*from (checks[\w.]*|\.[\w.]*) import (\([^)]*|.*)", re.MULTILINE)


def student_repository(course: Course, exercises: list[Exercise]) -> Tree:
    """Everything that `nox -s check` needs, and neither the solutions nor the seed."""
    tree = _engine() | _checks(course, exercises) | {REGISTRY: _registry(course, exercises, None)}
    solutions = [
        (course.root / e.file("solutions")).read_text("utf-8")
        for e in exercises
        if course.has_solution(e)
    ]
    redactor = Redactor(solutions)
    for name in [name for name in tree if name.startswith("checks/") and "/mistakes_" in name]:
        tree[name] = redactor.redacted(tree[name].decode().replace("\r\n", "\n")).encode()
    for exercise in exercises:
        for folder in ("exercises", "stubs"):
            tree[exercise.file(folder).as_posix()] = stub(course, exercise).encode()
        tree |= _copies(course.root, [exercise.page, exercise.file("figures")])
    tree |= _copies(Course.packaged().root, map(Path, ["noxfile.py", "constraints.txt", "LICENSE"]))
    tree["pyproject.toml"] = _student_project()
    tree["README.md"] = render("student/README.md", exercises=exercises).encode()
    tree[".gitignore"] = render("student/gitignore").encode()
    tree[".github/workflows/grade.yml"] = render("student/grade.yml").encode()
    return tree


def autograder(course: Course, exercises: list[Exercise], seed: int) -> Tree:
    """A course for `--course`, which is also the content of the Gradescope zip."""
    tree = _engine() | _checks(course, exercises) | {REGISTRY: _registry(course, exercises, seed)}
    tree |= _copies(Course.packaged().root, [Path("constraints.txt")])
    tree["requirements.txt"] = "\n".join([*_project()["project"]["dependencies"], ""]).encode()
    return tree | {name: render(f"gradescope/{name}").encode() for name in _GRADESCOPE_SCRIPTS}


def zipped(tree: Tree) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in sorted(tree.items()):
            info = zipfile.ZipInfo(name)
            info.create_system = 3  # Unix, so that the mode below counts.
            info.external_attr = (0o100755 if name in _GRADESCOPE_SCRIPTS else 0o100644) << 16
            archive.writestr(info, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _engine() -> Tree:
    names = [path.relative_to(PACKAGE.parent) for path in PACKAGE.rglob("*") if path.is_file()]
    return _copies(
        PACKAGE.parent, [n for n in names if not {"bundled", "site", "__pycache__"} & set(n.parts)]
    )


def _checks(course: Course, exercises: list[Exercise]) -> Tree:
    """The chosen exercises' checks and mistakes, and whatever those import from checks/."""
    tree: Tree = {}
    pending = [
        e.file("checks", name) for e in exercises for name in ("test_{}.py", "mistakes_{}.py")
    ]
    while pending:
        path = pending.pop()
        if path.as_posix() not in tree and (course.root / path).is_file():
            tree |= _copies(course.root, [path])
            pending += [folder / "__init__.py" for folder in path.parents[:-1]]
            pending += _imported(path, tree[path.as_posix()].decode())
    return tree


def _imported(path: Path, text: str) -> Iterable[Path]:
    """Every file that an import in `text` could mean."""
    for module, names in _CHECKS_IMPORT.findall(text):
        level = len(module) - len(module.lstrip("."))
        target = (path.parents[level - 1] if level else Path()).joinpath(
            *module.lstrip(".").split(".")
        )
        yield target.with_suffix(".py")
        yield from (target / f"{name}.py" for name in re.findall(r"\w+", names))


def _registry(course: Course, exercises: list[Exercise], seed: int | None) -> bytes:
    def entry(exercise: Exercise) -> dict[str, Any]:
        fields = msgspec.structs.asdict(exercise)
        return {
            key: value
            for key, value in fields.items()
            if value and key not in {"part", "builds_on"}
        }

    parts = [
        {
            "slug": part.slug,
            "title": part.title,
            "exercise": [entry(e) for e in exercises if e.part == part.slug],
        }
        for part in course.parts
    ]
    head = {"format": 1} if seed is None else {"format": 1, "seed": seed}
    return tomli_w.dumps({**head, "part": [part for part in parts if part["exercise"]]}).encode()


def _project() -> dict[str, Any]:
    return tomllib.loads((Course.packaged().root / "pyproject.toml").read_text("utf-8"))


def _student_project() -> bytes:
    project = _project()
    wheel = {"packages": ["mlkata"]}
    pytest = {"testpaths": ["checks"], "addopts": "-p mlkata.pytest_plugin"}
    tools = {"hatch": {"build": {"targets": {"wheel": wheel}}}, "pytest": {"ini_options": pytest}}
    kept = {key: project[key] for key in ("build-system", "project")}
    return tomli_w.dumps({**kept, "tool": tools}).encode()


def _copies(root: Path, names: Iterable[Path]) -> Tree:
    return {name.as_posix(): (root / name).read_bytes() for name in names}
