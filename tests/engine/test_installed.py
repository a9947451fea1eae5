"""The package works away from its checkout, installed from a wheel or from a git URL."""

import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile

import pytest

from tests.support import COURSE, ROOT
from tests.workspace import run, write

KEPT = ["mlkata", "checks", "docs", "figures", "solutions"]
FILES = [
    "pyproject.toml",
    "course.toml",
    "constraints.txt",
    "noxfile.py",
    "README.md",
    "LICENSE",
    ".gitignore",
]


@pytest.fixture
def source(tmp_path):
    """A repository in which the learner has been at work."""
    copy = tmp_path / "source"
    for name in KEPT:
        shutil.copytree(ROOT / name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in FILES:
        shutil.copy(ROOT / name, copy)
    write(copy / "exercises" / "regression" / "ridge.py", "someone's work")
    return copy


def wheel(source):
    built = run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", cwd=source)
    assert built.returncode == 0, built.stderr
    [path] = (source / "dist").glob("*.whl")
    tops = {name.split("/")[0] for name in zipfile.ZipFile(path).namelist()}
    assert {top for top in tops if not top.endswith(".dist-info")} == {"mlkata"}
    return path


def git_url(source):
    identity = [
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@example.org",
        "-c",
        "commit.gpgsign=false",
    ]
    for command in (["init"], ["add", "."], ["commit", "-m", "test"]):
        subprocess.run(["git", *identity, *command], cwd=source, check=True, capture_output=True)
    return f"git+{source.as_uri()}"


@pytest.mark.skipif(sys.platform == "win32" or not shutil.which("git"), reason="needs git and bin/")
@pytest.mark.parametrize("origin", [wheel, git_url])
def test_init_check_and_handout(tmp_path, source, origin):
    venv.create(tmp_path / "env")
    python, command = tmp_path / "env/bin/python", tmp_path / "env/bin/mlkata"
    # The libraries are borrowed from this environment, so that the test needs no network.
    [packages] = (tmp_path / "env").glob("lib/*/site-packages")
    write(packages / "borrowed.pth", sysconfig.get_path("purelib"))
    pip = [python, "-m", "pip", "install", "--no-deps", "--no-build-isolation", "--no-index"]
    installed = run(*pip, "--ignore-installed", origin(source), cwd=tmp_path, PYTHONPATH="")
    assert installed.returncode == 0, installed.stderr
    shutil.rmtree(source)

    def mlkata(*arguments, cwd=tmp_path / "work"):
        return run(command, *arguments, cwd=cwd, PYTHONPATH="")

    assert "mlkata init DIR" in mlkata("check", cwd=tmp_path).stderr
    assert mlkata("init", "work", cwd=tmp_path).returncode == 0
    fresh = mlkata("check")
    assert (fresh.returncode, f"Next: {next(iter(COURSE.exercises))}" in fresh.stdout) == (0, True)
    shutil.copy(ROOT / "solutions/regression/ridge.py", tmp_path / "work/exercises/regression")
    assert "Added 0 files" in mlkata("init", ".").stdout
    assert mlkata("check", "ridge").returncode == 0
    assert mlkata("handout", "assignment", "--only", "ridge", cwd=tmp_path).returncode == 0
    assert not list((tmp_path / "assignment").rglob("solutions"))
