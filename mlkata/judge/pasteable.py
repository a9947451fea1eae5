"""Writes a call as Python that can be pasted to reproduce it."""

import inspect
import re
import textwrap
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from mlkata.kit.calls import Spy
from mlkata.kit.failure import Made

MAX_ENTRIES = 100
_WIDTH = 92


class Writer:
    def __init__(self) -> None:
        #: The source of each function that the calls pass as an argument.
        self.definitions: dict[str, str] = {}
        self.complete = True

    def call(self, made: Made) -> str:
        arguments = [f"{name}={self.value(value)}" for name, value in made.arguments.items()]
        text = f"{made.function}({', '.join(arguments)})"
        if len(text) > _WIDTH:
            text = "".join(
                [f"{made.function}(\n", *(f"    {_folded(a)},\n" for a in arguments), ")"]
            )
        if made.then:
            index, args = made.then
            text += f"{index}({', '.join(self.value(arg) for arg in args)})"
        return text

    def value(self, value: Any) -> str:
        match value:
            case np.ndarray() if value.size > MAX_ENTRIES:
                return self._left_out(f"array of shape {value.shape}")
            case np.ndarray() if value.size == 0:
                return f"np.zeros({value.shape}{', dtype=int' * (value.dtype.kind == 'i')})"
            case np.ndarray():
                return f"np.array({self.value(value.tolist())})"
            case np.generic():
                return self.value(value.item())
            case float():
                return (
                    re.sub(r"(?<=\d\.)0$", "", repr(value))
                    .replace("inf", "np.inf")
                    .replace("nan", "np.nan")
                )
            case list() | tuple() if len(value) > MAX_ENTRIES:
                return self._left_out(f"list of length {len(value)}")
            case list():
                return f"[{', '.join(map(self.value, value))}]"
            case tuple():
                return f"({', '.join(map(self.value, value))}{',' * (len(value) == 1)})"
            case dict():
                return (
                    "{"
                    + ", ".join(f"{self.value(k)}: {self.value(v)}" for k, v in value.items())
                    + "}"
                )
            case np.random.Generator():
                return self._generator(value)
        return self._function(value) if callable(value) else repr(value)

    def _generator(self, rng: np.random.Generator) -> str:
        seed = getattr(rng.bit_generator.seed_seq, "entropy", None)
        if np.random.default_rng(seed).bit_generator.state == rng.bit_generator.state:
            return f"np.random.default_rng({seed})"
        return self._left_out("generator")

    def _function(self, function: Callable[..., Any]) -> str:
        if isinstance(function, Spy):
            return self._function(function.function)
        if isinstance(function, partial):
            self.definitions["partial"] = "from functools import partial"
            fixed = [
                *map(self.value, function.args),
                *(f"{k}={self.value(v)}" for k, v in function.keywords.items()),
            ]
            return f"partial({', '.join([self._function(function.func), *fixed])})"
        name = getattr(function, "__name__", "function")
        if getattr(np, name, None) is function:
            return f"np.{name}"
        if not inspect.isfunction(function) or function.__closure__ or name == "<lambda>":
            return self._left_out(name.strip("<>"))
        if name not in self.definitions:
            self.definitions[name] = ""
            for used in _global_names(function.__code__) & function.__globals__.keys():
                if inspect.isfunction(helper := function.__globals__[used]):
                    self._function(helper)
            self.definitions[name] = textwrap.dedent(inspect.getsource(function)).strip()
        return name

    def _left_out(self, description: str) -> str:
        self.complete = False
        return f"<{description}>"


def _global_names(code: Any) -> set[str]:
    nested = [_global_names(constant) for constant in code.co_consts if inspect.iscode(constant)]
    return set(code.co_names).union(*nested)


def _folded(argument: str) -> str:
    """One row of a long matrix to a line, and a long vector over several."""
    if len(argument) <= _WIDTH - 4:
        return argument
    if "([[" in argument:
        return argument.replace("], [", "],\n" + " " * (argument.index("([[") + 6) + "[")
    if re.fullmatch(r"\w+=np\.array\(\[[^'\"]*", argument):
        return "\n".join(
            textwrap.wrap(argument, _WIDTH - 4, subsequent_indent=" " * 8, break_on_hyphens=False)
        )
    return argument
