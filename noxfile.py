"""Every task of the project. `nox` alone checks your exercises, and `nox -l` lists the rest."""

import contextlib
import hashlib
import os
import shutil
import sys
from collections.abc import Callable
from pathlib import Path

import nox

ROOT = Path(__file__).resolve().parent
# One environment for all sessions, so that check, hint and the rest install NumPy only once.
ENVIRONMENT = ROOT / ".nox" / "env"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
COMMANDS = {
    "check": "Check your exercises.",
    "watch": "Check the current exercise on every save.",
    "list": "Show your progress and what is next.",
    "hint": "Show one more hint.",
    "plot": "Draw the page's figure from your code.",
    "solution": "Show the reference solution.",
    "reset": "Restore a stub, after saving your version.",
    "grade": "Score your exercises, or a submission.",
    "grade-class": "Grade a whole class.",
    "handout": "Make an assignment and its autograder.",
}

nox.needs_version = ">=2025.2.9"
nox.options.default_venv_backend = "none"
nox.options.sessions = ["check"]


def install(session: nox.Session, group: str | None = None) -> None:
    """Install the project and a group of tools, unless that is done. Then no network is needed."""
    recipe = [(ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt")]
    stamp = ENVIRONMENT / hashlib.sha256(repr([ROOT, sys.version, recipe]).encode()).hexdigest()
    uv = shutil.which("uv")
    if not (stamp.exists() and PYTHON.exists()):
        session.log("Installing NumPy, scikit-learn and the rest. This happens once.")
        shutil.rmtree(ENVIRONMENT, ignore_errors=True)
        create = [uv, "venv", "-p", sys.executable] if uv else [sys.executable, "-m", "virtualenv"]
        session.run(*create, ENVIRONMENT, silent=True, log=False)
        stamp.mkdir()
    pip = [uv, "pip", "install", "-p", str(PYTHON)] if uv else [str(PYTHON), "-m", "pip", "install"]
    for name in filter(None, ["project", group]):
        if not (stamp / name).exists():
            tools = (
                nox.project.dependency_groups(nox.project.load_toml(), name)
                if name == group
                else ["-e", "."]
            )
            session.run(*pip, "-c", "constraints.txt", *tools, silent=True, log=False)
            (stamp / name).touch()


def run(session: nox.Session, module: str, *arguments: str) -> None:
    # -P keeps a learner's stray random.py off the import path. The pause is for cleaning up.
    session.run(PYTHON, "-P", "-m", module, *arguments, log=False, interrupt_timeout=5)


def command(session: nox.Session) -> None:
    install(session)
    with contextlib.chdir(session.invoked_from):
        run(session, "mlkata", session.name, *session.posargs)


for name, summary in COMMANDS.items():
    command.__doc__ = summary
    nox.session(name=name)(command)


@nox.session
def pytest(session: nox.Session) -> None:
    """Run checks under pytest, where breakpoint() and --pdb work."""
    install(session)
    run(session, "pytest", *(session.posargs or ["checks"]))


def maintenance(function: Callable[[nox.Session], None]) -> object:
    """A session for the project itself. An assignment's copy of this file has none of them."""
    return nox.session(function) if (ROOT / "tests").is_dir() else function


@maintenance
def test(session: nox.Session) -> None:
    """Test the engine and the course. Your exercises play no part."""
    install(session, "test")
    run(session, "pytest", "-n", "auto", "--maxprocesses", "4", *session.posargs)


@maintenance
def soak(session: nox.Session) -> None:
    """Judge the solutions, the second solutions and every known mistake on 20 seeds."""
    install(session, "test")
    verdicts = "tests/course/test_verdicts.py"
    run(session, "pytest", "-n", "auto", verdicts, "--seeds", "20", *session.posargs)


@maintenance
def audit(session: nox.Session) -> None:
    """Measure the checks with mutants, fresh right and wrong solutions, and shortcuts."""
    install(session, "test")
    run(session, "audit", *session.posargs)


@maintenance
def bench(session: nox.Session) -> None:
    """Time the commands, grading and the references, each beside its alternative."""
    install(session, "bench")
    run(session, "bench", *session.posargs)


@maintenance
def browser(session: nox.Session) -> None:
    """Build the site with MkDocs and with Zensical, and try it in Chromium."""
    install(session, "browser")
    run(session, "pytest", "tests/browser", *session.posargs)


@maintenance
def docs(session: nox.Session) -> None:
    """Build the site into site/, or with `-- serve` show it and reload on each edit."""
    install(session, "docs")
    session.env["NO_MKDOCS_2_WARNING"] = "1"
    run(session, "mkdocs", *(session.posargs or ["build"]), "--strict")


@maintenance
def lint(session: nox.Session) -> None:
    """Check style and types, and that each stub is the one that its solution gives."""
    install(session, "lint")
    run(session, "ruff", "check")
    run(session, "ruff", "format", "--check")
    run(session, "mypy")
    run(session, "mlkata.stubs", "--check")


@maintenance
def stubs(session: nox.Session) -> None:
    """Write the stubs from the solutions. A file with any work in it is left alone."""
    install(session)
    run(session, "mlkata.stubs")
