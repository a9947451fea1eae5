"""`mlkata check` and `list`: the report, the exit status and the terminal."""

import pytest

from tests.workspace import DOUBLE, RIGHT, TWICE, WRONG, failures, mlkata, statuses, write


def test_fresh_workspace_points_to_the_first_exercise(toy):
    report = toy.report("check")
    assert (report["exit"], report["format"], report["seed"]) == (0, 1, 0)
    assert statuses(report) == {"scale": "todo", "twice": "todo"}
    assert "Edit   exercises/basics/scale.py" in report["output"]


def test_named_exercise_must_be_complete(toy):
    toy.solve(scale=DOUBLE, twice=TWICE)
    assert [
        toy("check", *names).returncode for names in ([], ["scale"], ["basics"], ["twice"])
    ] == [0, 1, 1, 0]


def test_failure_is_named_and_later_checks_are_not_run(toy):
    toy.solve(scale=WRONG)
    report = toy.report("check")
    assert report["exit"] == 1
    assert failures(report)["double"]["mistake"] == "two_added"
    assert [c["status"] for c in report["exercises"][0]["checks"] if c["function"] == "double"] == [
        "passed",
        "passed",
        "failed",
        "not_run",
        "not_run",
    ]
    for line in [
        "scale: 1 of 2 functions done",
        "  ✗ double: each entry is doubled",
        "    exercises/basics/scale.py:1",
        "    Likely mistake: you add 2. Multiply by it.",
    ]:
        assert line in report["output"].splitlines()
    assert "\x1b" not in report["output"]


def test_spawn_gives_the_same_report(toy):
    toy.solve(scale=WRONG, twice=TWICE)
    assert toy.report("check", "--no-cache") == toy.report(
        "check", "--no-cache", MLKATA_START="spawn"
    )


@pytest.mark.parametrize(
    ("arguments", "phrase"),
    [
        (["check", "scael"], "Did you mean scale?"),
        (["check", "--exercises", "nowhere"], "is not a folder"),
        (["check", "--course", "exercises"], "is not a course"),
        (["check", "--json", "exercises/basics/scale.py"], "would overwrite"),
        (["check", "--seed", "x"], "invalid int"),
    ],
)
def test_usage_errors(toy, arguments, phrase):
    done = toy(*arguments)
    assert (done.returncode, "Traceback" in done.stderr) == (2, False)
    assert phrase in done.stderr


def test_plain_narrow_terminal(toy):
    toy.solve(scale=WRONG.replace("return x + 2", "print('é∑'); return x + 2"))
    output = toy(
        "check", PYTHONIOENCODING="ascii", COLUMNS="34", FORCE_COLOR="1", NO_COLOR="1"
    ).stdout
    assert output.isascii()
    assert "\x1b[31m" not in output
    assert "Likely mistake: you add 2.\x1b" in output


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("deep/er/Scale (1).PY", RIGHT.encode()),
        ("scale-2.py", ("\ufeff# é\n" + RIGHT).replace("\n", "\r\n").encode()),
        ("scale.py", ("# coding: latin-1\n# é\n" + RIGHT).encode("latin-1")),
    ],
)
def test_files_as_people_save_them(toy, tmp_path, name, content):
    write(tmp_path / "mine é" / name, content)
    write(tmp_path / "mine é" / "__MACOSX" / "scale.py", b"\0")
    assert statuses(toy.report("check", "--exercises", tmp_path / "mine é"))["scale"] == "passed"


def test_ambiguous_files_name_the_cause(toy):
    toy.solve(scale=RIGHT.encode("utf-16"), twice=TWICE)
    write(toy.root / "exercises" / "twice (1).py", "# another")
    found = failures(toy.report("check"))
    assert "is not UTF-8" in found["double"]["message"]
    assert "basics/twice.py and exercises/twice (1).py" in found["quadruple"]["message"]


def test_mistyped_file_name_is_pointed_out(toy):
    toy.file("scale").rename(toy.file("scael"))
    assert "Should it be scale.py?" in toy("check").stdout


def test_broken_check_is_not_the_learners_fault(toy):
    toy.solve(scale=RIGHT, twice=TWICE)
    write(toy.root / "checks" / "basics" / "test_twice.py", "1 / 0")
    report = toy.report("check")
    assert (report["exit"], statuses(report)) == (2, {"scale": "passed", "twice": "blocked"})
    assert "not in your code" in report["output"]


def test_course_is_found_from_a_subfolder(toy):
    done = mlkata("check", "--exercises", "solutions", cwd=toy.file("scale").parent)
    assert "2 of 2 exercises passed" in done.stdout


def test_list_shows_progress_even_with_a_corrupt_cache(toy):
    toy.solve(scale=RIGHT)
    before = toy("list").stdout
    for entry in (toy.root / ".mlkata" / "cache").iterdir():
        entry.write_bytes(b"\xff{")
    assert toy("list").stdout == before
    assert "Basics  1 of 2" in before
    assert "twice  Doubling twice  <- next" in before
