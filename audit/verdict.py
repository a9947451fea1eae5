"""A bare verdict, without the search for a small example and a name."""

from mlkata.bridge.code import Code, CodeFault
from mlkata.judge.search import first_failure
from mlkata.judge.shared_checks import all_checks
from mlkata.kit.calls import Attempt
from mlkata.kit.function import Function


def passes(code: Code, functions: list[Function], seed: int) -> bool:
    try:
        code.load()
    except CodeFault:
        return False
    for function in functions:
        attempt = Attempt(code, only=function.name)
        if any(first_failure(check, attempt, seed) for check in all_checks(function)):
            return False
    return True
