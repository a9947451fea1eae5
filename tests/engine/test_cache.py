"""A stale pass cannot occur."""

import os
import shutil

import pytest

from mlkata import cache
from mlkata.cache import Cache
from mlkata.course import Course
from mlkata.result import ExerciseResult
from mlkata.submission import Submission
from tests.workspace import RIGHT, TWICE, statuses


def cached(toy, seed=0, store=None):
    course = Course.at(toy.root)
    load = Submission(course, toy.root / "exercises").load(course.exercises["twice"])
    if store:
        Cache(course, seed).put(load, store)
    return Cache(course, seed).get(load)


@pytest.fixture
def stored(toy):
    toy.solve(scale=RIGHT, twice=TWICE)
    assert cached(toy, store=ExerciseResult("twice", "twice.py"))
    return toy


@pytest.mark.parametrize(
    "name",
    [
        "exercises/basics/twice.py",
        "exercises/basics/scale.py",
        "checks/basics/test_twice.py",
        "checks/basics/test_scale.py",
        "checks/basics/mistakes_scale.py",
        "course.toml",
    ],
)
def test_any_file_that_matters(stored, name):
    with (stored.root / name).open("a") as file:
        file.write("# changed\n")
    assert cached(stored) is None


def test_deleted_import(stored):
    stored.file("scale").unlink()
    assert cached(stored) is None


def test_seed_and_library_versions(stored, monkeypatch):
    assert cached(stored, seed=1) is None
    monkeypatch.setattr(cache, "version", lambda name: "99")
    assert cached(stored) is None


def test_engine(stored, tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "PACKAGE", shutil.copytree(cache.PACKAGE, tmp_path / "engine"))
    assert cached(stored, store=ExerciseResult("twice", "twice.py"))
    (tmp_path / "engine" / "kit" / "expect.py").write_text("")
    assert cached(stored) is None


def test_time_outs_are_not_kept(toy):
    assert cached(toy, store=ExerciseResult("twice", "twice.py", repeatable=False)) is None


def test_edit_with_the_same_size_and_time_is_seen(toy):
    counted = RIGHT + "open('runs.txt', 'a').write('.')\n"
    toy.solve(scale=counted)
    assert [statuses(toy.report("check"))["scale"] for _ in range(2)] == ["passed"] * 2
    assert (toy.root / "runs.txt").read_text() == "."
    before = toy.file("scale").stat()
    toy.solve(scale=counted.replace("2 * x", "3 * x"))
    os.utime(toy.file("scale"), ns=(before.st_atime_ns, before.st_mtime_ns))
    assert statuses(toy.report("check"))["scale"] == "failed"
