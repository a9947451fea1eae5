import json
import re
import shutil
import sys
import zipfile

import pytest

from mlkata.grading.redact import Redactor
from tests.support import ROOT, SOLUTIONS
from tests.workspace import mlkata, run, write


@pytest.fixture(scope="module")
def assignment(tmp_path_factory):
    folder = tmp_path_factory.mktemp("handout") / "assignment"
    points = "ridge=10,kmeans.assign=6"
    done = mlkata(
        "handout",
        folder,
        "--only",
        "ridge,kmeans",
        "--points",
        points,
        "--seed",
        "987654321",
        cwd=ROOT,
    )
    assert "worth 22 points" in done.stdout, done.stderr
    return folder


def as_student(folder, *arguments):
    """With the repository's own copy of the engine."""
    return run(sys.executable, "-m", "mlkata", *arguments, cwd=folder, PYTHONPATH="")


def test_students_get_no_solution_and_no_seed(assignment):
    files = [path for path in (assignment / "student").rglob("*") if path.is_file()]
    everything = "".join(path.read_text("utf-8") for path in files)
    assert "987654321" not in everything
    for name in ("regression/ridge.py", "clustering/kmeans.py"):
        for last_line in re.findall(
            r"^    (return .{25,})", (SOLUTIONS / name).read_text("utf-8"), re.MULTILINE
        ):
            assert last_line not in everything
    assert "def lam_added_to_every_entry" not in everything
    assert "def penalty_gradient_doubled" in everything


def test_student_commands_work(assignment, tmp_path):
    student = shutil.copytree(assignment / "student", tmp_path / "student")
    assert "Next: kmeans" in as_student(student, "check").stdout
    assert "withheld" in as_student(student, "solution", "ridge", "--yes").stdout
    right = (SOLUTIONS / "regression/ridge.py").read_text("utf-8")
    write(student / "exercises/regression/ridge.py", right.replace("+ lam * w", "+ 2 * lam * w"))
    assert "gradient is doubled" in as_student(student, "check").stdout
    assert as_student(student, "plot", "ridge").returncode == 0
    assert as_student(student, "reset", "ridge").returncode == 0
    assert "raise NotImplementedError" in (student / "exercises/regression/ridge.py").read_text(
        "utf-8"
    )


@pytest.mark.usefixtures("confined")
def test_gradescope_zip_grades_in_the_documented_layout(assignment, tmp_path):
    root = tmp_path / "autograder"
    with zipfile.ZipFile(assignment / "gradescope.zip") as archive:
        assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111
        archive.extractall(root / "source")
    shutil.copy(root / "source/run_autograder", root)
    write(root / "submission/Ridge.py", (SOLUTIONS / "regression/ridge.py").read_bytes())
    # In place of what setup.sh installs.
    (tmp_path / "venv").symlink_to(sys.prefix)
    done = run(
        "bash", root / "run_autograder", cwd=root, PYTHONPATH="", MLKATA_PREFIX=str(tmp_path)
    )
    results = (root / "results/results.json").read_text("utf-8")
    assert (done.returncode, json.loads(results)["score"]) == (0, 10)
    assert "987654321" not in results + done.stdout


@pytest.mark.parametrize(
    ("points", "phrase"), [("ridge=7", "even number"), ("rigde=8", "Did you mean ridge?")]
)
def test_bad_points(tmp_path, points, phrase):
    assert (
        phrase
        in mlkata("handout", tmp_path, "--only", "ridge", "--points", points, cwd=ROOT).stderr
    )


def test_existing_assignment_is_not_overwritten(assignment):
    assert "is not empty" in mlkata("handout", assignment, cwd=ROOT).stderr


def test_redaction_takes_what_depends_on_a_near_copy_too():
    solution = "def f(X, y):\n    return np.linalg.solve(X.T @ X, X.T @ y)\n"
    catalogue = (
        "def almost(X, y):\n    return np.linalg.solve(X.T @ X + 1, X.T @ y)\n"
        "@f.mistake('a')\ndef uses_it(X, y):\n    return -almost(X, y)\n"
        "uses_it.also(print)\n"
        "def other(X, y):\n    return y\n"
    )
    assert Redactor([solution]).redacted(catalogue) == "def other(X, y):\n    return y\n"


def test_fork_and_handout_share_one_workflow(assignment):
    name = ".github/workflows/grade.yml"
    assert (assignment / "student" / name).read_text() == (ROOT / name).read_text()


COUNTS_MISTAKES = """
from mlkata.course import Course
from mlkata.judge import suite
course = Course.find()
functions = [f for e in course.exercises.values() for f in suite.functions(course, e)]
print(sum(len(suite.catalogue(function)) for function in functions))
"""


def test_every_redacted_catalogue_still_loads(tmp_path):
    assert mlkata("handout", tmp_path, cwd=ROOT).returncode == 0
    kept, whole = (
        run(sys.executable, "-c", COUNTS_MISTAKES, cwd=tmp_path / name, PYTHONPATH="")
        for name in ("student", "autograder")
    )
    assert kept.returncode == whole.returncode == 0, kept.stderr + whole.stderr
    assert 0 < int(kept.stdout) < int(whole.stdout)
