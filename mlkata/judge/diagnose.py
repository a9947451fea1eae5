"""Names the mistake behind a failure. A wrong name is worse than none, so doubt gives None."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from mlkata.bridge.code import CodeFault, LocalCode
from mlkata.errors import CourseError
from mlkata.judge.general_mistakes import ADVICE, general_mistake
from mlkata.judge.likeness import Raised, alike, observe
from mlkata.judge.search import Counterexample, cases, run_case
from mlkata.judge.suite import catalogue
from mlkata.kit.calls import Attempt
from mlkata.kit.cases import Case, call_by_name, generate, parameters
from mlkata.kit.failure import Failure
from mlkata.kit.function import Body, Mistake

Values = dict[str, Any]

_SAMPLES = 12
# General mistakes about which a catalogued symptom has more to say.
_VAGUE = {"array_in_condition", "division_by_zero", "ignores_rng", "inexact", "overflow"}


@dataclass(frozen=True)
class Diagnosis:
    name: str
    advice: str
    read: str | None = None


def general(name: str) -> Diagnosis:
    return Diagnosis(name, ADVICE[name])


def depends_on_earlier_calls(found: Counterexample, attempt: Attempt) -> bool:
    """Whether the failure goes away when the file is run afresh before every call."""
    function, code = found.check.function, attempt.code
    if not found.failure.calls or not code.source:
        return False
    arguments = found.failure.calls[-1].arguments
    used, fresh = (Attempt(code, reload=reload) for reload in (False, True))
    try:
        with attempt.active():
            late = observe(function, arguments)
        with fresh.active():
            early = observe(function, arguments)
        with used.active():
            second = observe(function, arguments, again=True)
        if alike(early, late, 1e-9) and alike(early, second, 1e-9):
            return False
        with fresh.active():
            is_random = not alike(early, observe(function, arguments, again=True), 1e-9)
    except (Failure, CodeFault):
        return False
    return not is_random and run_case(found.check, found.case, fresh) is None


def diagnose(found: Counterexample, attempt: Attempt, seed: int) -> Diagnosis | None:
    """The catalogue's behaviours are the best evidence, then general mistakes, then symptoms."""
    function = found.check.function
    mistakes, probes = catalogue(function), list(_probes(found, seed, _spread))
    try:
        matches = _behaving_alike([m for m in mistakes if not m.symptom], found, probes, attempt)
        if len(matches) > 1:
            matches = _behaving_alike(matches, found, list(_probes(found, seed, list)), attempt)
    except Failure:
        return None
    if not matches:
        failures = [
            run_case(found.check, case, attempt) for case in _spread(cases(found.check, seed))
        ]
        name = general_mistake([found.failure, *filter(None, failures)], function.tolerance)
        if name and name not in _VAGUE:
            return general(name)
        matches = [mistake for mistake in mistakes if _shows_symptom(mistake, probes, attempt)]
        if name and len(matches) != 1:
            return general(name)
    if len(matches) != 1:
        return None
    return Diagnosis(matches[0].name, matches[0].advice, matches[0].read)


def _probes(
    found: Counterexample, seed: int, choose: Callable[[list[Case]], list[Case]]
) -> Iterator[Values]:
    """Arguments on which to compare: first the failing call's, then those of other cases."""
    function = found.check.function
    yield from (made.arguments for made in found.failure.calls[-3:])
    ordinary = generate(function.inputs, seed, function.examples)
    particular = cases(found.check, seed) if found.check.inputs is not function.inputs else []
    for case in [*choose(particular), *choose(ordinary)]:
        if case.values.keys() >= set(function.parameters):
            yield function.made_from(case.values).arguments


def _spread(ordered: list[Case]) -> list[Case]:
    return ordered[:: -max(1, len(ordered) // _SAMPLES)]


def _behaving_alike(
    mistakes: list[Mistake], found: Counterexample, probes: list[Values], attempt: Attempt
) -> list[Mistake]:
    with attempt.active():
        seen = [observe(found.check.function, probe) for probe in probes]
    # Code that raises on every input resembles any other code that does.
    if all(isinstance(result, Raised) for result in seen):
        return []
    return [m for m in mistakes if any(_behaves_like(v, found, probes, seen) for v in m.versions)]


def _behaves_like(
    version: Body, found: Counterexample, probes: list[Values], seen: list[Any]
) -> bool:
    function = found.check.function
    wrong = Attempt(LocalCode(None, **{function.name: version}))
    with wrong.active():
        for probe, result in zip(probes, seen, strict=True):
            if not alike(result, observe(function, probe), function.tolerance):
                return False
    # Agreeing where the entry is right shows nothing: it must fail as the learner's code did.
    failure = run_case(found.check, found.case, wrong)
    return failure is not None and failure.kind == found.failure.kind


def _shows_symptom(mistake: Mistake, probes: list[Values], attempt: Attempt) -> bool:
    """A symptom is True, False, or None where the input shows nothing either way."""
    if not mistake.symptom:
        return False
    present = False
    for probe in probes if parameters(mistake.symptom) else [{}]:
        try:
            with attempt.active(), np.errstate(all="ignore"):
                shown = call_by_name(mistake.symptom, probe)
        except (Failure, CourseError, ArithmeticError, LookupError, TypeError, ValueError):
            return False
        if shown is not None and not shown:
            return False
        present |= shown is not None
    return present
