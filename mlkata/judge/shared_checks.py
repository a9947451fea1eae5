"""The checks that every function gets, and the order in which all checks run."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

from mlkata.judge.likeness import alike, observe
from mlkata.kit.calls import current
from mlkata.kit.cases import call_by_name
from mlkata.kit.failure import Failure
from mlkata.kit.function import Check, Function
from mlkata.kit.results import Predict

Values = dict[str, Any]

# These checks repeat calls, and a few inputs are enough to show a habit.
_REPEATED_EXAMPLES = 5


@cache
def all_checks(function: Function) -> list[Check]:
    """Most basic first, and every core check before any edge check."""

    def shared(
        body: Callable[[Function, Values], None], examples: int, edge: bool = False
    ) -> Check:
        claim = (body.__doc__ or "").partition("\n")[0]
        return Check(
            function,
            body.__name__,
            claim,
            partial(body, function),
            function.inputs,
            examples,
            edge,
            "task",
            shared=True,
        )

    random = [shared(randomness_comes_from_rng, _REPEATED_EXAMPLES)] * (
        "rng" in function.parameters
    )
    return [
        shared(result_has_right_shape, function.examples),
        shared(result_is_finite, function.examples),
        *(check for check in function.claims if not check.edge),
        *random,
        shared(keeps_no_state, _REPEATED_EXAMPLES),
        *(check for check in function.claims if check.edge),
        shared(arguments_unchanged, function.examples, edge=True),
    ]


def result_has_right_shape(function: Function, values: Values) -> None:
    """It runs, and the result has the type and shape that the docstring gives."""
    made = function.made_from(values)
    result = function.conform(made, current().answer(made), finite=False)
    if isinstance(result, Predict):
        result(result.spec.probe)


def result_is_finite(function: Function, values: Values) -> None:
    """Ordinary inputs give no NaN and no infinity."""
    function(*function.made_from(values).arguments.values())


def randomness_comes_from_rng(function: Function, values: Values) -> None:
    """The same generator gives the same result."""
    first, second = (observe(function, values, again=True) for _ in range(2))
    result_is_finite(function, values)
    if not alike(first, second, 1e-9):
        rows = {"the first time": first, "the second time": second}
        raise Failure("Two identical calls gave different results.", rows, diagnosis="ignores_rng")


def keeps_no_state(function: Function, values: Values) -> None:
    """A repeated call is as right as the first.

    The results need not be equal: a solver may start at random, and ties may break either way.
    """
    first, second = observe(function, values), observe(function, values, again=True)
    result_is_finite(function, values)
    if not alike(first, second, 1e-9):
        for check in function.claims:
            if check.inputs is function.inputs and not check.edge:
                call_by_name(check.body, values)


def arguments_unchanged(function: Function, values: Values) -> None:
    """The arguments are left as they were."""
    if changed := current().answer(function.made_from(values)).reply.changed:
        names = " and ".join(name for at, name in enumerate(function.parameters) if at in changed)
        raise Failure(
            f"The call changed {names}, which the caller still needs.", diagnosis="argument_changed"
        )
