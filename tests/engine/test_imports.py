"""Earlier exercises can be imported in every usual way, and block what needs them if unwritten."""

import pytest

from mlkata.child.messages import Source
from mlkata.child.rules import Refusal, import_library
from mlkata.contract import stub
from tests.support import COURSE, SOLUTIONS, described

KNN = (SOLUTIONS / "supervised" / "knn.py").read_text("utf-8")


def assign_using(statement, name="squared_distances"):
    return f"{statement}\ndef assign(X, centers):\n    return {name}(X, centers).argmin(axis=1)\n"


@pytest.mark.parametrize(
    ("statement", "name"),
    [
        ("from ..supervised.knn import squared_distances", "squared_distances"),
        ("from .knn import *", "squared_distances"),
        ("from . import (\n    knn,\n)", "knn.squared_distances"),
        ("from exercises.supervised.knn import squared_distances as f", "f"),
        ("from exercises.supervised import \\\n    knn", "knn.squared_distances"),
        ("import exercises.supervised.knn", "exercises.supervised.knn.squared_distances"),
        ("import exercises.supervised.knn as k", "k.squared_distances"),
        ("from supervised.knn import squared_distances", "squared_distances"),
        ("import knn", "knn.squared_distances"),
    ],
)
def test_ways_to_import(verdict, statement, name):
    assert "assign" not in verdict("kmeans", assign_using(statement, name), knn=KNN)


@pytest.mark.parametrize(
    ("others", "phrase"),
    [
        ({"knn": stub(COURSE, COURSE.exercises["knn"])}, "needs squared_distances"),
        ({"knn": "x = 1"}, "needs squared_distances"),
        ({"knn": "def broken(:"}, "cannot be imported"),
        ({}, "does not exist"),
    ],
    ids=["stub", "renamed", "broken", "missing"],
)
def test_unready_earlier_exercise_blocks(verdict, others, phrase):
    stop = verdict("kmeans", assign_using("from knn import squared_distances"), **others)["assign"]
    assert stop.status == "blocked"
    assert phrase in described("kmeans", stop)


def test_unwritten_function_in_the_same_file_blocks(verdict):
    source = (
        stub(COURSE, COURSE.exercises["kmeans"])
        + "def kmeans(X, c, n):\n    return c, assign(X, c)\n"
    )
    stops = verdict("kmeans", source)
    assert [stop.status for stop in stops.values()] == ["todo", "todo", "blocked"]


def test_ban_removes_one_name_and_no_other():
    source = Source("x.py", "x.py", "part", [], allow=[], ban=["numpy.linalg.norm"])
    numpy, linalg = (
        import_library(source, "numpy", ()),
        import_library(source, "numpy.linalg", ["norm"]),
    )
    assert numpy.linalg.det(numpy.eye(2)) == 1
    for norm in (numpy.linalg.norm, linalg.norm):
        with pytest.raises(Refusal, match="the very thing"):
            norm([1.0])
