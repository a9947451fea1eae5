"""The types and shapes that a function may return.

Each accepts every honest way of writing the value, such as a list for an array, and hands the
check one plain form.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from mlkata.child.messages import Opaque
from mlkata.kit.calls import current
from mlkata.kit.failure import Failure, Made

#: None stands for any length.
Shape = Iterable[int | None]


class Place(NamedTuple):
    """Where a value sits in the result of a call."""

    made: Made
    label: str = "result"
    subscript: str = ""
    finite: bool = True

    def inside(self, label: str, key: object) -> "Place":
        return Place(self.made, label, f"{self.subscript}[{key!r}]", self.finite)

    def wrong(self, value: Any, wanted: str, diagnosis: str | None = None) -> Failure:
        if value is None and not self.subscript:
            diagnosis = "missing_return"
        if isinstance(value, dict) and {"x", "success"} <= value.keys():
            diagnosis = "solver_report"
        summary = f"Your {self.label} is {_describe(value)}, but it should be {wanted}."
        return Failure(summary, diagnosis=diagnosis)


class Spec:
    def conform(self, value: Any, place: Place) -> Any:
        """`value` in its plain form, or a Failure that says what is wrong with it."""
        raise NotImplementedError


class Anything(Spec):
    """For a value that the check examines itself, such as a nested tree."""

    def conform(self, value: Any, place: Place) -> Any:
        if value is None or isinstance(value, Opaque):
            raise place.wrong(value, "what the docstring describes")
        return value


class Floats(Spec):
    """An array of real numbers. NaN never passes, and infinity only if `infinite` is set."""

    one, many, kinds = "a single number", "numbers", "biuf"

    def __init__(self, *shape: int | None, infinite: bool = False) -> None:
        self.shape = shape
        self.infinite = infinite

    def conform(self, value: Any, place: Place) -> Any:
        try:
            array = np.array(value)
        except ValueError:
            raise place.wrong(value, f"{self._wanted()}, with rows of equal length") from None
        # From NumPy 2.6, np.linalg.eig gives complex arrays even where every entry is real.
        if array.dtype.kind == "c" and not array.imag.any():
            array = array.real
        if array.dtype.kind not in self.kinds and array.size:
            raise place.wrong(value, self._wanted())
        if array.shape == (0,) and (0 in self.shape or self.shape[:1] == (None,)):
            array = array.reshape([length or 0 for length in self.shape])
        if not self._fits(array.shape):
            raise place.wrong(value, self._wanted(), self._shape_mistake(array.shape))
        if place.finite and array.dtype.kind == "f":
            self._expect_finite(array, place)
        return self._plain(array, place)

    def _wanted(self) -> str:
        return f"an array of {self.many} of shape {_shape(self.shape)}" if self.shape else self.one

    def _plain(self, array: np.ndarray, place: Place) -> Any:
        return array.astype(float, copy=False) if self.shape else float(array)

    def _fits(self, shape: tuple[int, ...]) -> bool:
        pairs = zip(shape, self.shape, strict=False)
        return shape == self.shape or (
            len(shape) == len(self.shape) and all(wanted in {None, got} for got, wanted in pairs)
        )

    def _shape_mistake(self, shape: tuple[int, ...]) -> str | None:
        if len(shape) == 2 and self._fits(shape[::-1]):
            return "transposed"
        if shape and (
            (shape[-1] == 1 and self._fits(shape[:-1])) or (shape[0] == 1 and self._fits(shape[1:]))
        ):
            return "extra_axis"
        if shape == tuple(length for length in self.shape if length != 1):
            return "axis_dropped"
        return None

    def _expect_finite(self, array: np.ndarray, place: Place) -> None:
        # Counting takes a third of the time of any() on arrays as small as most results.
        if np.count_nonzero(~np.isnan(array) if self.infinite else np.isfinite(array)) < array.size:
            causes = {"overflow": "overflow", "divide by zero": "division_by_zero"}
            cause = next((causes[kind] for kind in causes if kind in place.made.float_errors), None)
            summary = f"Your {place.label} is not finite."
            raise Failure(summary, {f"your {place.label}": array}, diagnosis=cause)


class Integers(Floats):
    """An array of whole numbers, of any dtype."""

    one, many = "a whole number", "whole numbers"

    def _plain(self, array: np.ndarray, place: Place) -> Any:
        if array.dtype.kind == "f" and not ((array == array.round()) & (abs(array) < 2**63)).all():
            summary = f"Your {place.label} should be {self.many if self.shape else self.one}."
            raise Failure(summary, {f"your {place.label}": array})
        return array.astype(np.int64) if self.shape else int(array)


class Indices(Integers):
    """Whole numbers from 0 to `below` - 1, so that a check can index with them."""

    one, many, kinds = "an index", "indices", "iuf"

    def __init__(self, *shape: int | None, below: int) -> None:
        super().__init__(*shape)
        self.below = below

    def _plain(self, array: np.ndarray, place: Place) -> Any:
        if ((array < 0) | (array >= self.below)).any():
            summary = f"Your {place.label} should lie between 0 and {self.below - 1}."
            raise Failure(summary, {f"your {place.label}": array})
        return super()._plain(array, place)


class Booleans(Floats):
    """An array of True and False, or of 1 and 0."""

    one, many = "True or False", "booleans"

    def _plain(self, array: np.ndarray, place: Place) -> Any:
        if not np.isin(array, (0, 1)).all():
            raise Failure(
                f"Your {place.label} should be True or False.", {f"your {place.label}": array}
            )
        return array.astype(bool) if self.shape else bool(array)


# With no shape, each of these is a single value.
Number, Integer, Boolean = Floats, Integers, Booleans


class Parts(Spec):
    """A tuple such as (value, gradient). Each name labels its part in failures."""

    def __init__(self, **parts: Spec) -> None:
        self.parts = parts

    def conform(self, value: Any, place: Place) -> tuple[Any, ...]:
        if isinstance(value, np.ndarray):
            scalars = all(isinstance(p, Floats) and not p.shape for p in self.parts.values())
            value = list(value) if value.ndim >= (1 if scalars else 2) else value
        if not isinstance(value, tuple | list) or len(value) != len(self.parts):
            raise place.wrong(value, f"a tuple ({', '.join(self.parts)})")
        try:
            return self._conform_each(value, place)
        except Failure as failure:
            if not failure.rows and len(value) == 2 and self._accepts(value[::-1], place):
                failure.diagnosis = "results_swapped"
            raise

    def _conform_each(self, values: Any, place: Place) -> tuple[Any, ...]:
        return tuple(
            part.conform(values[position], place.inside(name.replace("_", " "), position))
            for position, (name, part) in enumerate(self.parts.items())
        )

    def _accepts(self, values: Any, place: Place) -> bool:
        try:
            self._conform_each(values, place)
        except Failure:
            return False
        return True


class ListOf(Spec):
    """A list, tuple or generator of like items. `item` may instead be a list, one for each."""

    def __init__(self, item: Spec | list[Spec], length: int | None = None) -> None:
        self.item = item
        self.length = len(item) if isinstance(item, list) else length

    def conform(self, value: Any, place: Place) -> list[Any]:
        is_sequence = isinstance(value, list | tuple) or (
            isinstance(value, np.ndarray) and value.ndim > 0
        )
        if not is_sequence or self.length not in {None, len(value)}:
            raise place.wrong(
                value, "a list" if self.length is None else f"a list of length {self.length}"
            )
        specs = self.item if isinstance(self.item, list) else [self.item] * len(value)
        return [
            spec.conform(item, place.inside(f"{place.label}[{position}]", position))
            for position, (spec, item) in enumerate(zip(specs, value, strict=True))
        ]


class Record(Spec):
    """A dict with at least these keys."""

    def __init__(self, **fields: Spec) -> None:
        self.fields = fields

    def conform(self, value: Any, place: Place) -> dict[str, Any]:
        if not isinstance(value, dict) or self.fields.keys() - value.keys():
            raise place.wrong(value, f"a dict with the keys {', '.join(map(repr, self.fields))}")
        return {
            key: field.conform(value[key], place.inside(f"{place.label}[{key!r}]", key))
            for key, field in self.fields.items()
        }


class Maybe(Spec):
    """None, or a value of the given kind."""

    def __init__(self, spec: Spec) -> None:
        self.spec = spec

    def conform(self, value: Any, place: Place) -> Any:
        return None if value is None else self.spec.conform(value, place)


class Predictor(Spec):
    """A returned function, such as `predict`.

    `returns` gives the kind of its result from its arguments: by default one number a row.
    Two predictors count as alike when they agree on `probe`.
    """

    def __init__(self, probe: Any, returns: Callable[..., Spec] = lambda X: Floats(len(X))) -> None:
        self.probe = probe
        self.returns = returns

    def conform(self, value: Any, place: Place) -> "Predict":
        if not callable(value):
            raise place.wrong(value, "a function: return it without calling it")
        return Predict(value, self, place)


@dataclass
class Predict:
    """A learner's returned function, whose results are held to their kind as well."""

    function: Callable[..., Any]
    spec: Predictor
    place: Place

    def __call__(self, *args: Any) -> Any:
        made = replace(self.place.made, then=(self.place.subscript, args))
        with current().making(made):
            place = Place(made, "prediction", finite=self.place.finite)
            return self.spec.returns(*args).conform(self.function(*args), place)


def _shape(shape: Shape) -> str:
    lengths = ["any" if length is None else str(length) for length in shape]
    return f"({', '.join(lengths)}{',' * (len(lengths) == 1)})"


def _describe(value: Any) -> str:
    match value:
        case None:
            return "None"
        case Opaque(description):
            return f"an object of type {description[:80]}"
        case np.ndarray() if value.dtype.kind == "c":
            return "complex"
        case np.ndarray() if value.ndim:
            return f"{'a boolean' if value.dtype == bool else 'an'} array of shape {value.shape}"
        case list() | tuple() | set():
            kinds = sorted({_describe(item) for item in list(value)[:100]})
            items = f" that holds {' and '.join(kinds[:2])}" if kinds else ""
            return f"a {type(value).__name__} of length {len(value)}{items}"
        case dict():
            return f"a dict with the keys {str(list(value))[:120]}"
        case str():
            return "text"
    return "a function" if callable(value) else "a single number"
