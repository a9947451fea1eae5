"""Generates inputs with Hypothesis, and shrinks one that fails.

Hypothesis reads its choices from bytes made from the seed. Its own random search would also
mix in constants from whichever modules are loaded, so two commands could differ in verdict.
"""

import inspect
import random
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache, lru_cache
from itertools import islice
from typing import Any

import numpy as np
from hypothesis import Phase, Verbosity, given, settings
from hypothesis import seed as seeded
from hypothesis import strategies as st
from hypothesis.database import InMemoryExampleDatabase
from hypothesis.errors import HypothesisException

from mlkata.errors import CourseError
from mlkata.kit.draw import Draw

Inputs = Callable[[Draw], dict[str, Any]]

_BYTES_PER_CASE = 1024
_MAX_DISCARDS_PER_CASE = 30
_SMALL_TRIES = 30
# Spelled out because Hypothesis changes its defaults where the variable CI is set.
_SETTINGS = settings(
    database=None,
    derandomize=False,
    deadline=None,
    phases=[Phase.reuse, Phase.shrink],
    report_multiple_bugs=False,
    print_blob=False,
    verbosity=Verbosity.quiet,
)


class Case:
    """Named values for one run of a check, and the bytes that they were built from."""

    def __init__(self, values: dict[str, Any]) -> None:
        self.values = values
        self.choices = b""

    @property
    def size(self) -> int:
        return _size(self.values)


class _StillFails(Exception):
    pass


class StopShrinking(BaseException):
    """Not an Exception, so that Hypothesis lets it through."""


@lru_cache(maxsize=512)
def generate(inputs: Inputs, seed: int, count: int) -> list[Case]:
    """`count` cases, smallest first. Checks that share `inputs` share these."""
    name = getattr(inputs, "func", inputs).__name__
    source = random.Random(f"{seed} {name}")
    tries = (source.randbytes(_BYTES_PER_CASE) for _ in range(count * _MAX_DISCARDS_PER_CASE))
    found = list(islice(_built(inputs, tries), count))
    if len(found) < count:
        raise CourseError(f"{name} discards nearly every input that it builds")
    return sorted(found, key=lambda case: case.size)


@lru_cache(maxsize=64)
def small_cases(inputs: Inputs) -> list[Case]:
    """Cases built from small choices. Shrinking a size changes all the data, so it often sticks."""
    source = random.Random(0)
    tries = (bytes(source.choices([0, 0, 0, 1, 1, 2], k=64)) for _ in range(_SMALL_TRIES))
    return list(_built(inputs, tries))


def _built(inputs: Inputs, tries: Iterable[bytes]) -> Iterator[Case]:
    """The cases that these bytes give, apart from those that `inputs` discards."""
    built: list[Case] = []

    def keep(case: Case) -> None:
        built.append(case)

    feed = _SETTINGS(given(_cases(inputs))(keep)).hypothesis.fuzz_one_input  # type: ignore[attr-defined]
    for choices in tries:
        if feed(choices) is not None:
            built[-1].choices = choices
            yield built[-1]


def samples(inputs: Inputs, count: int = 10) -> list[dict[str, Any]]:
    """A fixed set of inputs, for a symptom that shows only over several of them."""
    return [case.values for case in generate(inputs, 0, count)]


def shrink(inputs: Inputs, start: Case, fails: Callable[[Case], bool]) -> None:
    """Call `fails` on ever simpler cases, until none fails or it raises StopShrinking."""
    started = False

    def attempt(case: Case) -> None:
        if not started or fails(case):
            raise _StillFails

    # A failure that fuzz_one_input leaves in the database is what the search starts from.
    remembering = settings(_SETTINGS, database=InMemoryExampleDatabase())
    search = remembering(seeded(0)(given(_cases(inputs))(attempt)))
    with suppress(_StillFails):
        search.hypothesis.fuzz_one_input(start.choices)  # type: ignore[attr-defined]
    started = True
    with suppress(_StillFails, StopShrinking, HypothesisException):
        search()


def call_by_name(function: Callable[..., Any], values: dict[str, Any]) -> Any:
    """Call `function` with those of the values that it names."""
    return function(**{name: values[name] for name in parameters(function)})


@cache
def parameters(function: Callable[..., Any]) -> tuple[str, ...]:
    return tuple(inspect.signature(function).parameters)


@st.composite
def _cases(draw: st.DrawFn, inputs: Inputs) -> Case:
    return Case(inputs(Draw(draw)))


def _size(value: Any) -> int:
    """The number of entries. A whole number counts as its value, being a count such as n."""
    if isinstance(value, int):
        return min(abs(value), 30)
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple):
        return sum(map(_size, value))
    return value.size if isinstance(value, np.ndarray) else 1
