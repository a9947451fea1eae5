import csv
import json
import shlex

import pytest

from tests.workspace import ENDLESS, RIGHT, TWICE, WRONG, alive, wait_until, write

pytestmark = pytest.mark.usefixtures("confined")


def table(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def test_gradebook_feedback_and_overview(toy):
    files = {
        "ann_1_10_scale.py": RIGHT,
        "ann_1_11_twice.py": TWICE,
        "bob_2_12_scale-1.py": WRONG,
        "=cmd()<b>_3_13_scale.py": WRONG + "# mine",
        "dee_4_14_work.zip": "damaged",
        "eve_LATE_5_15_scale.py": ENDLESS,
    }
    for name, text in files.items():
        write(toy.root / "class" / name, text)
    done = toy(
        "grade-class", "class", "--out", "out", "--title", "Homework 1", MLKATA_TIME_LIMIT="1"
    )
    assert done.returncode == 0, done.stderr
    rows = table(toy.root / "out/gradebook.csv")
    assert [(r["student"], r["id"], r["score"], r["max_score"]) for r in rows] == [
        ("'=cmd()<b>", "3", "4", "8"),
        ("ann", "1", "8", "8"),
        ("bob", "2", "4", "8"),
        ("dee", "4", "0", "8"),
        ("eve", "5", "4", "8"),
    ]
    assert "not a readable zip" in rows[3]["notes"]
    canvas = table(toy.root / "out/canvas.csv")
    assert [(r["ID"], r["Homework 1"]) for r in canvas[:3]] == [("", "8"), ("3", "4"), ("1", "8")]
    feedback = (toy.root / "out" / rows[2]["feedback"]).read_text("utf-8")
    assert "Likely mistake: you add 2" in feedback
    assert str(json.loads((toy.root / "out/assignment.json").read_text())["seed"]) not in feedback
    overview = (toy.root / "out/overview.html").read_text("utf-8")
    assert overview.index("two_added") < overview.index("not recognised")
    assert "<b>" not in overview


def test_killed_run_resumes_with_the_same_grades(toy):
    for number in range(12):
        slow = f"import time; time.sleep(0.2)  # {number}\n"
        write(
            toy.root / "class" / f"s{number}" / "scale.py", slow + (RIGHT if number % 2 else WRONG)
        )
    results = toy.root / "out" / "results"
    with toy.started("grade-class", "class", "--out", "out", "--jobs", "2") as process:
        wait_until(lambda: len(list(results.glob("[0-9a-f]*.json"))) >= 2)
        family = process.children(recursive=True)
    wait_until(lambda: not alive(family), 30)
    saved = {path: path.stat().st_mtime_ns for path in results.glob("[0-9a-f]*.json")}
    assert len(saved) < 12
    assert toy("grade-class", "class", "--out", "out").returncode == 0
    assert saved == {path: path.stat().st_mtime_ns for path in saved}
    seed = json.loads((toy.root / "out/assignment.json").read_text())["seed"]
    assert (
        toy("grade-class", "class", "--out", "again", "--seed", seed, "--jobs", "1").returncode == 0
    )
    assert table(toy.root / "out/gradebook.csv") == table(toy.root / "again/gradebook.csv")
    assert {row["score"] for row in table(toy.root / "out/gradebook.csv")} == {"4", "6"}


def test_printed_command_keeps_the_seed_and_the_title(toy):
    write(toy.root / "class" / "ann" / "scale.py", WRONG)
    assert toy("handout", "hw").returncode == 0
    options = "--course", "hw/autograder", "--seed", "7", "--title", "Homework 1"
    assert toy("grade-class", "class", "--out", "out", *options).returncode == 0
    paths = [toy.root / "out/canvas.csv", *(toy.root / "out/reports").iterdir()]
    before = [path.read_text("utf-8") for path in paths]
    assert toy(*shlex.split(json.loads(before[1])["reproduce"])[1:]).returncode == 0
    assert [path.read_text("utf-8") for path in paths] == before
