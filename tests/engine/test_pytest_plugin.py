"""Plain pytest runs the same checks in its own process."""

import sys

import pytest

from tests.workspace import RIGHT, TOTAL, WRONG, run


def plain_pytest(toy, *arguments, **options):
    return run(
        sys.executable,
        "-m",
        "pytest",
        "-q",
        "checks/basics/test_scale.py",
        *arguments,
        cwd=toy.root,
        **options,
    )


def test_solutions_pass_and_stubs_do_not(toy):
    assert "11 passed" in plain_pytest(toy, "--exercises", "solutions").stdout
    assert "11 failed" in plain_pytest(toy).stdout


def test_failure_names_the_mistake(toy):
    toy.solve(scale=WRONG)
    output = plain_pytest(toy).stdout
    assert "1 failed, 10 passed" in output
    assert "Likely mistake: you add 2" in output


@pytest.mark.parametrize(
    "body",
    [
        "import unittest; raise unittest.SkipTest",
        "import sys; sys.modules['pytest'].skip()",
        "import sys; sys.modules['pytest'].xfail()",
        "import sys; sys.modules['pytest'].exit('', 0)",
        "raise SystemExit(0)",
        "import os; os._exit(0)",
    ],
)
def test_skips_and_exits_are_failures(toy, body):
    toy.solve(scale=f"def double(x):\n    {body}\n{TOTAL}")
    done = plain_pytest(toy)
    assert done.returncode == 1
    assert "5 failed, 6 passed" in done.stdout


def test_debugger_opens_in_the_learners_frame(toy):
    toy.solve(scale=RIGHT.replace("return 2 * x", "mine = 6 * 7; return x[99]"))
    assert "4242" in plain_pytest(toy, "-x", "--pdb", stdin="p mine * 101\nq\n").stdout
    toy.solve(scale=RIGHT.replace("return 2 * x", "mine = 6 * 7; breakpoint(); return 2 * x"))
    done = plain_pytest(toy, stdin="p mine * 101\nq\n")
    assert ("4242" in done.stdout, done.returncode) == (True, 2)


def test_debugger_shows_the_input_of_a_wrong_result(toy):
    toy.solve(scale=WRONG)
    assert "arguments = {'x': array(" in plain_pytest(toy, "-x", "--pdb", stdin="args\nq\n").stdout
