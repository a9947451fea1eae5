"""Looks for an input on which a check fails, and then for a simpler one."""

import time
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from mlkata.errors import CourseError
from mlkata.kit.calls import Attempt, copied
from mlkata.kit.cases import (
    Case,
    StopShrinking,
    call_by_name,
    generate,
    parameters,
    shrink,
    small_cases,
)
from mlkata.kit.failure import Failure
from mlkata.kit.function import Check

MAX_SHRINK_STEPS = 60
# Bounds only the search for a simpler example. The verdict is known by then.
MAX_SHRINK_SECONDS = 5
# So many round numbers can be worked through by hand.
_SMALL_ENOUGH = 12
# A check on data of its own is usually the largest.
_PATIENCE_WITH_OWN_DATA = 4


@dataclass
class Counterexample:
    check: Check
    case: Case
    failure: Failure


def cases(check: Check, seed: int) -> list[Case]:
    return generate(check.inputs, seed, check.examples) if check.inputs else [Case({})]


def run_case(check: Check, case: Case, attempt: Attempt) -> Failure | None:
    needed = check.function.parameters if check.shared else parameters(check.body)
    if missing := set(needed) - case.values.keys():
        raise CourseError(f"the inputs of {check.name} lack {', '.join(sorted(missing))}")
    values = copied(case.values)
    attempt.code.patience = 1 if check.inputs else _PATIENCE_WITH_OWN_DATA
    try:
        # A wrong answer may overflow in the check's arithmetic too.
        with attempt.active(), np.errstate(all="ignore"):
            check.body(values) if check.shared else call_by_name(check.body, values)
    except Failure as failure:
        return failure
    except Exception as error:
        # No result of the learner's can cause these two.
        is_typo = type(error) is NameError or isinstance(error, ImportError)
        if isinstance(error, CourseError) or is_typo or not attempt.shown:
            raise
        # The reference passes, so what tripped the check is the learner's result.
        unusable = Failure(f"Your result could not be examined ({type(error).__name__}: {error}).")
        unusable.calls, unusable.__cause__ = attempt.shown, error
        return unusable
    return None


def first_failure(check: Check, attempt: Attempt, seed: int) -> Counterexample | None:
    for case in cases(check, seed):
        if failure := run_case(check, case, attempt):
            return Counterexample(check, case, failure)
    return None


def simplest(found: Counterexample, attempt: Attempt) -> Counterexample:
    """A failure of the same kind on the simplest input that a bounded search reaches."""
    check, best, steps = found.check, found, 0
    deadline = time.monotonic() + MAX_SHRINK_SECONDS

    def fails(case: Case) -> bool:
        nonlocal best, steps
        steps += 1
        if steps > MAX_SHRINK_STEPS or time.monotonic() > deadline:
            raise StopShrinking
        try:
            failure = run_case(check, case, attempt)
        except CourseError:
            return False
        if failure and failure.lost:
            raise StopShrinking
        if not failure or failure.kind != found.failure.kind:
            return False
        if _length(case) <= _length(best.case):
            best = Counterexample(check, case, failure)
        return True

    if check.inputs:
        with suppress(StopShrinking, CourseError):
            simpler = [
                case for case in small_cases(check.inputs) if _length(case) < _length(found.case)
            ]
            # A check has few examples where calls are slow, and then a small one will do.
            tries = check.examples if _is_small_enough(found.case) else None
            any(fails(case) for case in sorted(simpler, key=_length)[:tries])
            if not _is_small_enough(best.case):
                shrink(check.inputs, best.case, fails)
    return best


def _is_small_enough(case: Case) -> bool:
    has_long_numbers, size, _ = _length(case)
    return not has_long_numbers and size <= _SMALL_ENOUGH


def _length(case: Case) -> tuple[bool, int, int]:
    """Round numbers first, then few of them, then few digits. An array of zeros shows little."""
    arrays = [np.ravel(v) for v in case.values.values() if isinstance(v, float | np.ndarray)]
    digits = [len(f"{x:.6g}") for array in arrays if array.dtype.kind == "f" for x in array[:50]]
    blank = sum(not array.any() for array in arrays)
    return max(digits, default=0) > 5, case.size + 2 * blank, sum(digits)
