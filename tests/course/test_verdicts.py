"""Right answers pass, and wrong ones fail with the right name."""

import pytest

from mlkata.bridge.code import LocalCode
from mlkata.child.messages import Loaded
from mlkata.contract import stub
from mlkata.judge import suite
from mlkata.judge.verdict import Examiner
from tests.support import COURSE, SECOND_SOLUTIONS, SOLUTIONS, assert_passed, described, judged


def first_stop(exercise, function, implementation, seed):
    """The check at which an implementation of one function stops, or None if it passes."""
    code = LocalCode(**{function.name: implementation})
    examiner = Examiner(exercise, code, seed, "example.py", Loaded({function.name: 1}, []))
    return next((check for check in examiner.examine(function) if check.status != "passed"), None)


def test_solution_passes(exercise, seeds):
    for seed in seeds:
        assert_passed(judged(SOLUTIONS, exercise, seed), seed)


def test_second_solution_passes(exercise, seeds):
    assert exercise.file(SECOND_SOLUTIONS).exists()
    for seed in seeds:
        assert_passed(judged(SECOND_SOLUTIONS, exercise, seed), seed)


def test_stub_passes_nothing(exercise, tmp_path):
    (tmp_path / f"{exercise.slug}.py").write_text(stub(COURSE, exercise), "utf-8")
    assert {check.status for check in judged(tmp_path, exercise).checks} == {"todo"}


def test_mistakes_are_caught_and_named(exercise, seeds):
    functions = suite.functions(COURSE, exercise)
    entries = sum(len(suite.catalogue(function)) for function in functions)
    assert entries >= 4, "an exercise needs at least four catalogued mistakes"
    problems = []
    for seed in seeds:
        for function in functions:
            for mistake in suite.catalogue(function):
                for number, version in enumerate(mistake.versions):
                    stop = first_stop(exercise, function, version, seed)
                    where = f"seed {seed}, {function.name}, {mistake.name}, version {number}"
                    if stop is None:
                        problems.append(f"{where}: NOT CAUGHT")
                    elif stop.mistake != mistake.name:
                        detail = described(exercise.slug, stop) * (len(problems) < 3)
                        problems.append(f"{where}: named {stop.mistake} at {stop.name}\n{detail}")
    if problems:
        pytest.fail("\n".join(problems), pytrace=False)
