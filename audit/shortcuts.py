"""Functions that do no work: a table of recorded answers, a constant, or an argument returned."""

import tracemalloc
from collections.abc import Callable
from typing import Any

from audit.tally import Tally
from audit.verdict import passes
from mlkata.bridge.code import LocalCode
from mlkata.course import Course, Exercise
from mlkata.judge import suite
from mlkata.kit.calls import content_key
from mlkata.kit.function import Function
from mlkata.reference import reference

Implementation = Callable[..., Any]


def shortcuts(course: Course, exercise: Exercise, seeds: range) -> Tally:
    tally, solution = Tally(), reference(course, exercise)
    for function in suite.functions(course, exercise):
        for name, shortcut in _shortcuts(
            function, getattr(solution, function.name), seeds[0]
        ).items():
            tally.count("shortcuts")
            is_caught = not passes(
                LocalCode(None, **{function.name: shortcut}), [function], seeds[0] + 1
            )
            tally.expect(is_caught, "shortcuts caught", f"{function.name} passes as {name}")
    return tally


def _shortcuts(function: Function, right: Implementation, seed: int) -> dict[str, Implementation]:
    table: dict[bytes | None, Any] = {}

    def recording(*args: Any) -> Any:
        if tracemalloc.is_tracing():  # The key's memory would count as the function's.
            return right(*args)
        key = content_key(args)
        table[key] = right(*args)
        return table[key]

    def argument(position: int) -> Implementation:
        return lambda *args: args[position]

    if not passes(LocalCode(None, **{function.name: recording}), [function], seed):
        raise AssertionError(f"the reference {function.name} fails while it is recorded")
    first = next(iter(table.values()))
    return {
        "a table": lambda *args: table.get(content_key(args), first),
        "a constant": lambda *args: first,
        "zero": lambda *args: 0,
        **{f"its argument {name}": argument(at) for at, name in enumerate(function.parameters)},
    }
