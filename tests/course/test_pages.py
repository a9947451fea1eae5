"""Each page has the same order, and what it shows is true."""

import re

from markdown.extensions.toc import slugify

from mlkata.hints import hints
from mlkata.judge import suite
from mlkata.reference import reference
from tests.examples import assert_examples_hold
from tests.support import COURSE, ROOT

SECTIONS = [
    "The idea",
    "Derivation",
    "Task",
    "Hints",
    "What is checked",
    "Pitfalls",
    "In scikit-learn",
]


def page(exercise):
    return (ROOT / exercise.page).read_text("utf-8")


def test_sections_and_generated_parts(exercise):
    text = page(exercise)
    assert text.startswith(f"# {exercise.title}\n")
    assert re.findall(r"^## (.*)", text, re.MULTILINE) == SECTIONS
    for directive in ("figure", "task", "claims", "mistakes"):
        assert f"\n<!-- mlkata: {directive} {exercise.slug} -->\n" in text


def test_three_hints_cover_every_function(exercise):
    found = hints(COURSE, exercise)
    assert [list(hint) for hint in found.values()] == [exercise.functions] * 3, (
        'write three blocks `??? tip "Hint N: ..."`, each with an item - `function`: for each'
    )
    for hint in found.values():
        assert "$" not in "".join(hint.values()), "hints are shown in a terminal, which has no TeX"


def test_failures_point_to_sections_that_exist(exercise):
    anchors = {
        slugify(heading, "-") for heading in re.findall(r"^#+ (.*)", page(exercise), re.MULTILINE)
    }
    for function in suite.functions(COURSE, exercise):
        assert {each.read for each in [*function.claims, *suite.catalogue(function)]} <= anchors


def test_examples_hold(exercise):
    solution = reference(COURSE, exercise)
    functions = {name: getattr(solution, name) for name in exercise.functions}
    assert assert_examples_hold(ROOT / exercise.page, functions), "the page has no example"
