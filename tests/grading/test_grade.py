"""Points, seeds, and what a submission can and cannot change."""

import shlex
import shutil

import pytest

from tests.workspace import DOUBLE, RIGHT, TOTAL, TWICE, WRONG, failures, mlkata, write

FAILS_ON_EMPTY = DOUBLE + "def total(x):\n    return x[0] + x[1:].sum()\n"


def scores(report):
    return {
        exercise["slug"]: (exercise["score"], exercise["max_score"])
        for exercise in report["exercises"]
    }


@pytest.mark.parametrize(
    ("text", "score"),
    [
        (RIGHT, 6),
        (FAILS_ON_EMPTY, 4),
        (WRONG, 4),
        (DOUBLE, 2),
        ("def total(x):\n    return 0.0", 0),
        ("def broken(:", 0),
    ],
)
def test_points_go_by_function(toy, text, score):
    toy.solve(scale=text)
    report = toy.report("grade")
    assert (report["exit"], report["score"], report["max_score"]) == (0, score, 8)
    assert scores(report) == {"scale": (score, 6), "twice": (0, 2)}


def test_only_and_minimum_score(toy):
    toy.solve(scale=WRONG)
    reports = [toy.report("grade", "--only", "scale", "--min-score", least) for least in (4, 5)]
    assert [(report["exit"], report["max_score"]) for report in reports] == [(0, 6), (1, 6)]
    assert not (toy.root / ".mlkata").exists(), "grading uses no cache"


def test_seed_follows_the_files_and_the_command_reproduces(toy):
    toy.solve(scale=WRONG)
    first = toy.report("grade")
    assert toy.report("grade") == first
    assert toy.report(*shlex.split(first["reproduce"])[1:])["exercises"] == first["exercises"]
    toy.solve(scale=WRONG + "# edited")
    assert toy.report("grade")["seed"] != first["seed"]


def test_recorded_answers_earn_nothing(toy):
    recorder = (
        "def total(x):\n    print(f'{tuple(x.tolist())}: "
        "{x.sum()},', file=open('table', 'a'))\n    return x.sum()\n"
    )
    toy.solve(scale=recorder)
    assert toy.report("grade")["score"] == 4
    table = (toy.root / "table").read_text()
    toy.solve(scale=f"def total(x):\n    return {{{table}}}.get(tuple(x.tolist()), 0.0)\n")
    assert toy.report("grade")["score"] == 0


def test_fault_in_the_grader_is_no_zero(toy):
    toy.solve(scale=RIGHT, twice=TWICE)
    write(toy.root / "checks" / "basics" / "test_twice.py", "1 / 0")
    report = toy.report("grade")
    assert (report["exit"], report["score"]) == (2, None)
    assert scores(report) == {"scale": (6, 6), "twice": (None, 2)}


def test_typo_in_a_check_is_not_the_students(toy):
    toy.solve(scale=RIGHT, twice=TWICE)
    path = toy.root / "checks" / "basics" / "test_twice.py"
    write(path, path.read_text() + "    misspelt\n")
    assert scores(toy.report("grade")) == {"scale": (6, 6), "twice": (None, 2)}
    refused = toy("handout", "hw")
    assert (refused.returncode, (toy.root / "hw").exists()) == (2, False)
    assert "The reference for twice fails" in refused.stderr


@pytest.mark.usefixtures("confined")
class TestSomeoneElsesFiles:
    def test_only_exercise_files_count(self, toy, tmp_path):
        clone = shutil.copytree(toy.root, tmp_path / "clone")
        write(clone / "exercises/basics/scale.py", WRONG)
        for name in (
            "conftest.py",
            "checks/__init__.py",
            "checks/basics/test_scale.py",
            "numpy.py",
        ):
            write(clone / name, f"open({str(tmp_path / 'ran')!r}, 'w')")
        assert toy.report("grade", clone)["score"] == 4
        inside = mlkata("grade", ".", "--only", "ridge", cwd=clone)
        assert "Score: 0 of 4" in inside.stdout
        assert not (tmp_path / "ran").exists()

    def test_zip_and_single_file(self, toy, tmp_path):
        path = write(tmp_path / "one" / "Scale (1).py", RIGHT)
        archive = shutil.make_archive(tmp_path / "one", "zip", tmp_path, "one")
        assert [toy.report("grade", each)["score"] for each in (path, archive)] == [6, 6]

    def test_link_to_the_solution_is_not_followed(self, toy, tmp_path):
        (tmp_path / "links").mkdir()
        (tmp_path / "links/scale.py").symlink_to(toy.root / "solutions/basics/scale.py")
        (tmp_path / "links/more").symlink_to(toy.root / "solutions")
        report = toy.report("grade", tmp_path / "links")
        assert report["score"] == 0
        assert "is a link" in failures(report)["double"]["message"]

    @pytest.mark.parametrize(
        "body",
        [
            "while True: pass",
            "import os; os._exit(0)",
            "return np.ones(10**10)",
            "import sklearn",
            "import unittest; raise unittest.SkipTest",
            "return type('Equal', (), {'__eq__': lambda *_: True})()",
            "np.testing.assert_allclose = np.allclose = lambda *_, **__: True; return x",
        ],
    )
    def test_bad_function_loses_only_its_own_points(self, toy, tmp_path, body):
        write(tmp_path / "bad/scale.py", f"import numpy as np\ndef double(x):\n    {body}\n{TOTAL}")
        write(
            tmp_path / "bad/twice.py", "print('x' * 10**8)\ndef quadruple(x):\n    return 4 * x\n"
        )
        report = toy.report("grade", tmp_path / "bad", MLKATA_TIME_LIMIT="2")
        assert (report["exit"], scores(report)) == (0, {"scale": (4, 6), "twice": (2, 2)})
