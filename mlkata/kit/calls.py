"""Routes the calls that a check makes to the code under test, and remembers them."""

import hashlib
import inspect
import pickle
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from copy import deepcopy
from functools import cache
from typing import Any, NoReturn, TypeVar, cast

import numpy as np

from mlkata.bridge.code import Answer, Code, CodeFault
from mlkata.errors import CourseError
from mlkata.kit.failure import Failure, Made

T = TypeVar("T")

_current: ContextVar["Attempt"] = ContextVar("attempt")


class Attempt:
    """One implementation under examination.

    Answers are remembered, so several claims about the same input cost one call.
    """

    def __init__(self, code: Code, only: str | None = None, reload: bool = False) -> None:
        self.code = code
        self._only = only
        self._reload = reload
        self._answers: dict[bytes, Answer] = {}
        self.shown: list[Made] = []
        self.showing = True

    @contextmanager
    def active(self) -> Iterator[None]:
        self.shown = []
        token = _current.set(self)
        try:
            yield
        except Failure as failure:
            failure.calls = failure.calls or self.shown
            raise
        finally:
            _current.reset(token)

    def answer(self, made: Made, again: bool = False, measure: bool = False) -> Answer:
        if self._only not in {None, made.function}:
            raise CourseError(f"a check of {self._only} calls the learner's {made.function}")
        args = list(made.arguments.values())
        key = content_key([made.function, *args])
        with self.making(made):
            if key is not None and key in self._answers and not (again or measure):
                answer = self._answers[key]
            else:
                if self._reload:
                    self.code.load()
                answer = self.code.call(made.function, args, measure)
        if key is not None:
            self._answers[key] = answer
        made.printed, made.float_errors = answer.reply.printed, answer.reply.float_errors
        return answer

    @contextmanager
    def making(self, made: Made) -> Iterator[None]:
        """Record a call. If the block fails, that call alone is to blame."""
        if self.showing and not (self.shown and self.shown[-1] is made):
            self.shown.append(made)
        try:
            yield
        except CodeFault as error:
            # NumPy's own advice for this error, a.any() or a.all(), is usually the wrong cure.
            is_condition = "truth value of an array with more" in error.fault.message
            failure = Failure(
                fault=error.fault, diagnosis="array_in_condition" if is_condition else None
            )
            failure.calls = [made]
            raise failure from None
        except Failure as failure:
            failure.calls = failure.calls or [made]
            raise


def current() -> Attempt:
    try:
        return _current.get()
    except LookupError:
        raise CourseError("learner functions can be called only from a check") from None


@contextmanager
def unshown() -> Iterator[None]:
    """Leave the calls of this block out of a failure, when they only probe around the main one."""
    attempt = current()
    before, attempt.showing = attempt.showing, False
    try:
        yield
    finally:
        attempt.showing = before


class Spy:
    """Wraps a function that is handed to learner code, and records each call's arguments."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function
        self.calls: list[tuple[Any, ...]] = []

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        bound = inspect.signature(self.function).bind(*args, **kwargs).args if kwargs else args
        self.calls.append(copied(bound))
        return self.function(*args, **kwargs)

    def __reduce__(self) -> NoReturn:
        raise TypeError("a call with a spy must really be made, so it has no key")


def content_key(values: Iterable[Any]) -> bytes | None:
    """Equal keys mean equal values. None if they hold a closure or a spy."""
    # Pickling an array takes several times as long as pickling its bytes.
    plain = [
        (b"array", _name(value.dtype), value.shape, value.tobytes())
        if _is_numeric(value)
        else value
        for value in values
    ]
    try:
        return hashlib.blake2b(pickle.dumps(plain), digest_size=16).digest()
    except (pickle.PicklingError, AttributeError, TypeError):
        return None


def copied(value: T) -> T:
    """A deep copy, with short cuts for what inputs are mostly made of."""
    item: Any = value
    if _is_numeric(item):
        item = item.copy()
    elif type(item) in (list, tuple):
        item = type(item)(map(copied, item))
    elif type(item) is dict:
        item = {key: copied(each) for key, each in item.items()}
    elif not isinstance(item, int | float | str):
        item = deepcopy(item)
    return cast(T, item)


@cache
def _name(dtype: np.dtype[Any]) -> str:
    return dtype.str


def _is_numeric(value: Any) -> bool:
    return type(value) is np.ndarray and not value.dtype.hasobject
