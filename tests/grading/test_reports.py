"""Every format gives the same grade, and a student's text stays text in each."""

import json
import re
from xml.etree import ElementTree

import pytest

from mlkata.grading.score import Grade
from mlkata.reports import github, json_report, platforms
from mlkata.result import CheckResult, ExerciseResult, Paragraph, Report
from tests.support import COURSE, ROOT
from tests.workspace import TOTAL, Workspace

HOSTILE = "\n::error::owned\n##[error]owned\n\n</pre><script>x</script>\n[link](u) \x1b[2J\x00 100%"
FORMATS = ["junit", "gradescope", "prairielearn", "classroom50"]


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    toy = Workspace(tmp_path_factory.mktemp("reports"))
    toy.solve(
        scale=f"def double(x):\n    print({HOSTILE!r})\n    raise ValueError({HOSTILE!r})\n{TOTAL}"
    )
    options = [word for name in FORMATS for word in (f"--{name}", f"out/{name}")]
    done = toy(
        "grade",
        "--github",
        *options,
        GITHUB_ACTIONS="true",
        GITHUB_STEP_SUMMARY="out/summary",
        CLASSROOM="ml",
        SUBMISSION_TAG="submit/1",
    )
    assert done.returncode == 0, done.stderr
    return {path.name: path.read_text("utf-8") for path in (toy.root / "out").iterdir()} | {
        "log": done.stdout
    }


def test_each_gives_the_command_and_no_control_characters(graded):
    for text in graded.values():
        assert "mlkata grade exercises --seed" in text
        assert not re.search(r"[\x00-\x09\x0b-\x1f]|\\u001b", text)


def test_gradescope(graded):
    results = json.loads(graded["gradescope"])
    assert (results["score"], results["output_format"]) == (4, "text")
    assert [(t["score"], t["max_score"], t["status"]) for t in results["tests"]] == [
        (0, 2, "failed"),
        (4, 4, "passed"),
        (0, 2, "failed"),
    ]


def test_prairielearn(graded):
    results = json.loads(graded["prairielearn"])
    assert results["score"] == 0.5
    assert all(
        test.keys() == {"name", "points", "max_points", "output"} for test in results["tests"]
    )


def test_classroom50(graded):
    results = json.loads(graded["classroom50"])
    required = (
        "schema classroom assignment assignment_type owner submission commit release review "
        "datetime score max-score tests"
    )
    assert list(results) == required.split()
    assert (
        results["classroom"],
        results["submission"],
        results["score"],
        results["max-score"],
    ) == ("ml", "submit/1", 4, 8)
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ", results["datetime"])


def test_junit(graded):
    root = ElementTree.fromstring(graded["junit"])
    assert (root.get("tests"), root.get("failures")) == ("3", "2")
    assert "<script>" in root.find(".//failure").text
    assert root.find(".//script") is None


def test_runner_obeys_only_our_annotation(graded):
    obeyed, resume = [], None
    for line in map(str.strip, graded["log"].splitlines()):
        if resume:
            resume = None if line == resume else resume
        elif line.startswith("::stop-commands::"):
            resume = f"::{line.rpartition('::')[2]}::"
        elif line.startswith("::") or "##[" in line:
            obeyed.append(line)
    assert resume is None
    [annotation] = obeyed
    assert annotation.startswith(
        "::error file=exercises/basics/scale.py,line=3,title=scale%3A double::"
    )
    assert "100%25" in annotation


def test_summary_holds_no_markup_of_the_students(graded):
    assert "<script>" not in graded["summary"]
    assert all(
        line.startswith("<details>") for line in graded["summary"].splitlines() if "[link]" in line
    )


def test_size_limits_hold_when_everything_fails_at_length():
    explanation = [Paragraph("code", '"<\\\n😀' * 5000)]
    results = [
        ExerciseResult(
            e.slug,
            "f.py",
            [
                CheckResult("c", name, "It holds.", False, "failed", explanation)
                for name in e.functions
            ],
        )
        for e in COURSE.exercises.values()
    ]
    grade = Grade(COURSE, Report(0, results), "command", [])
    assert len(json_report.encode(platforms.prairielearn(grade))) <= 2**20
    assert len(github.summary(grade).encode()) <= 2**20
    assert all(len(test["output"]) <= 2000 for test in platforms.classroom50(grade)["tests"])
    assert len(github.annotations(grade, ROOT)) == 10
