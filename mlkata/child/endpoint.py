"""Turns values into messages and back. Both sides use it, and neither ever unpickles."""

import json
import numbers
from collections import abc
from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice
from typing import Any

import numpy as np

from mlkata.child.messages import (
    Array,
    Call,
    Handle,
    Items,
    Mapping,
    Message,
    Node,
    Opaque,
    Returned,
    Rng,
)

MAX_ITEMS = 1_000_000
_NUMERIC = {
    dtype.str: dtype
    for dtype in map(np.dtype, "?" + np.typecodes["AllInteger"] + np.typecodes["AllFloat"])
}
_NAMES = {dtype: name for name, dtype in _NUMERIC.items()}
_BUILDERS: dict[str, Callable[[list[Any]], Any]] = {
    "list": list,
    "tuple": tuple,
    "set": set,
    "array": np.array,
}


class Endpoint:
    """One side of the boundary. `ask` delivers a request to the other side."""

    def __init__(self, ask: Callable[[Message], Message]) -> None:
        self.ask = ask
        self.functions: dict[int, Callable[..., Any]] = {}

    def call_handle(self, index: int, /, *args: Any, **kwargs: Any) -> Any:
        """Call a function that the other side handed over."""
        raise NotImplementedError

    def pack_call(self, target: str | int, args: Iterable[Any], kwargs: dict[str, Any]) -> Call:
        return Call(
            target, [self.pack(arg) for arg in args], {k: self.pack(v) for k, v in kwargs.items()}
        )

    def unpack_call(self, call: Call) -> tuple[list[Any], dict[str, Any]]:
        return [self.unpack(arg) for arg in call.args], {
            k: self.unpack(v) for k, v in call.kwargs.items()
        }

    def pack_result(self, value: Any, arguments: Iterable[Any]) -> Returned:
        return Returned(self.pack(value), [_state(rng) for rng in _generators(arguments)])

    def unpack_result(self, reply: Returned, arguments: Iterable[Any]) -> Any:
        """The call's value. The caller's generators move on as if they had been shared."""
        for rng, used in zip(_generators(arguments), reply.generators, strict=False):
            rng.bit_generator.state = json.loads(used.state)
        return self.unpack(reply.value)

    def pack(self, value: Any) -> Node:
        match value:
            case np.ndarray():
                return self._pack_array(value)
            case None:
                return None
            case bool() | np.bool_():
                return bool(value)
            case float():
                return float(value)
            case str():
                return str(value).encode(errors="replace").decode()
            case numbers.Integral() if abs(int(value)) < 2**63:
                return int(value)
            case complex():
                return self._pack_array(np.asarray(value))
            case numbers.Number():
                return float(value)  # type: ignore[arg-type]
            case np.random.Generator():
                return _state(value)
            case abc.Mapping():
                return Mapping([(self.pack(key), self.pack(item)) for key, item in value.items()])
            case tuple():
                return self._pack_items("tuple", value)
            case set() | frozenset():
                return self._pack_items("set", value)
            case abc.Sequence() | abc.Iterator() | abc.MappingView():
                return self._pack_items("list", value)
        if callable(value):
            self.functions[id(value)] = value
            return Handle(id(value))
        return Opaque(type(value).__name__)

    def unpack(self, node: Node) -> Any:
        match node:
            case Array():
                if node.dtype not in _NUMERIC:
                    raise ValueError("not a numeric array")
                return np.frombuffer(node.data, _NUMERIC[node.dtype]).reshape(node.shape).copy()
            case float():
                return node
            case Items(kind, items):
                return _BUILDERS[kind]([self.unpack(item) for item in items])
            case Mapping(pairs):
                return {self.unpack(key): self.unpack(item) for key, item in pairs}
            case Handle(index):
                return partial(self.call_handle, index)
            case Rng(text):
                state = json.loads(text)
                # Generator.spawn reads the seed, so the seed too must follow from the state.
                rng = np.random.default_rng(state["state"]["state"])
                rng.bit_generator.state = state
                return rng
        return node

    def _pack_array(self, array: np.ndarray) -> Node:
        if isinstance(array, np.ma.MaskedArray) and array.mask.any():
            # A masked entry would otherwise compare equal to anything.
            array = np.where(array.mask, np.nan, array.data)
        array = np.asarray(array)
        if name := _NAMES.get(array.dtype):
            return Array(name, list(array.shape), array.tobytes())
        if array.ndim == 0:
            return self.pack(array.item())
        return self._pack_items("array" if array.dtype.kind == "U" else "list", array.tolist())

    def _pack_items(self, kind: Any, values: Any) -> Node:
        items = [self.pack(item) for item in islice(values, MAX_ITEMS + 1)]
        return Items(kind, items) if len(items) <= MAX_ITEMS else Opaque("endless sequence")


def _state(rng: np.random.Generator) -> Rng:
    if not isinstance(rng.bit_generator, np.random.PCG64):
        rng = np.random.default_rng(rng.integers(2**63))
    return Rng(json.dumps(rng.bit_generator.state))


def _generators(arguments: Iterable[Any]) -> list[np.random.Generator]:
    return [a for a in arguments if isinstance(getattr(a, "bit_generator", None), np.random.PCG64)]
