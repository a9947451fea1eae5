"""An author's slips get a message, and cost nobody their work."""

import sys

from tests.workspace import run, write


def stubs(toy):
    return run(sys.executable, "-m", "mlkata.stubs", cwd=toy.root)


def test_stubs_leaves_work_above_the_raise_alone(toy):
    path = toy.root / "exercises/basics/scale.py"
    begun = path.read_text("utf-8").replace("    raise", "    mine = 1\n    raise")
    write(path, begun)
    done = stubs(toy)
    assert (done.returncode, path.read_text("utf-8")) == (1, begun)
    assert "holds work" in done.stdout


def test_solution_without_a_docstring_does_not_leak_into_its_stub(toy):
    write(toy.root / "solutions/basics/twice.py", '"""Twice."""\n\n\ndef twice(x):\n    return x\n')
    assert "twice needs a docstring" in stubs(toy).stderr


def test_repeated_slug_is_refused(toy):
    path = toy.root / "course.toml"
    write(path, path.read_text("utf-8").replace('slug = "twice"', 'slug = "scale"'))
    assert "two exercises have the slug scale" in toy("check").stderr


def test_autograder_is_no_source_for_a_handout(toy):
    assert toy("handout", "hw").returncode == 0
    assert "serves only for grading" in toy("handout", "again", "--course", "hw/autograder").stderr
