"""The solution, the checks and the registry describe the same functions."""

import doctest
import inspect

from mlkata.judge import suite
from mlkata.reference import reference
from tests.support import COURSE, ROOT


def test_checks_use_the_solutions_signatures(exercise):
    solution = reference(COURSE, exercise)
    for function in suite.functions(COURSE, exercise):
        assert function.parameters == tuple(
            inspect.signature(getattr(solution, function.name)).parameters
        )


def test_worked_examples_hold(exercise):
    solution = reference(COURSE, exercise)
    runner = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE)
    for name in exercise.functions:
        text = getattr(solution, name).__doc__
        outcome = runner.run(
            doctest.DocTestParser().get_doctest(text, dict(vars(solution)), name, None, 0)
        )
        assert outcome.attempted, f"{name} has no worked example"
        assert not outcome.failed


def test_prerequisites_come_earlier(exercise):
    order = list(COURSE.exercises)
    assert set(exercise.builds_on) <= set(order[: order.index(exercise.slug)])


def test_derivation_is_verified(exercise):
    assert (ROOT / "tests" / "derivations" / f"test_{exercise.slug}.py").exists()


def test_every_file_belongs_to_a_registered_exercise():
    for folder, name in [("solutions", "{}.py"), ("figures", "{}.py"), ("checks", "test_{}.py")]:
        registered = {ROOT / exercise.file(folder, name) for exercise in COURSE.exercises.values()}
        assert set((ROOT / folder).glob(f"*/{name.format('*')}")) == registered
