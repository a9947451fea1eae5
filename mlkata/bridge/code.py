"""Code under test as the checks see it, wherever it runs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from mlkata.child.endpoint import Endpoint
from mlkata.child.host import Host
from mlkata.child.messages import Call, Fault, Load, Loaded, Message, Returned


class CodeFault(Exception):
    """The code gave no result."""

    def __init__(self, fault: Fault) -> None:
        super().__init__(fault.message)
        self.fault = fault


@dataclass(frozen=True)
class Answer:
    value: Any
    reply: Returned


class Code(Endpoint):
    def __init__(self, ask: Callable[[Message], Message], source: Load | None) -> None:
        super().__init__(ask)
        self.source = source
        #: Multiplies the time limit, for checks on large inputs.
        self.patience = 1.0
        #: For each function that `fit` returned, the arguments that it may have kept.
        self._made_from: dict[int, list[Any]] = {}

    def load(self) -> Loaded:
        """Run the file afresh, which also clears any state that it kept."""
        reply = self.ask(self.source) if self.source else Loaded({}, [])
        if not isinstance(reply, Loaded):
            raise _fault(reply)
        return reply

    def call(self, target: str | int, args: Sequence[Any], measure: bool = False) -> Answer:
        """The arguments are copied, so a call never changes them and can be repeated."""
        request = self.pack_call(target, args, {})
        request.measure = measure
        reply = self.ask(request)
        if not isinstance(reply, Returned):
            raise _fault(reply)
        try:
            return Answer(self.unpack(reply.value), reply)
        except Exception as error:
            raise _fault(reply) from error

    def call_handle(self, index: int, /, *args: Any, **kwargs: Any) -> Any:
        answer = self.call(index, [*args, *kwargs.values()])
        return self.unpack_result(answer.reply, args) if answer.reply.generators else answer.value

    def answer(self, call: Call) -> Message:
        """Run a function that a check handed to the code, such as `fit`."""
        try:
            args, kwargs = self.unpack_call(call)
            function = self.functions[int(call.target)]
            for position, content in call.changed.items():
                self._made_from[id(function)][position][...] = self.unpack(content)
            with np.errstate(all="ignore"):
                value = function(
                    *map(_as_array, args), **{k: _as_array(v) for k, v in kwargs.items()}
                )
            arguments = [*args, *kwargs.values()]
            if callable(value):
                self._made_from[id(value)] = arguments
            return self.pack_result(value, arguments)
        except Exception as error:
            kind = next(
                c for c in (TypeError, IndexError, ValueError, Exception) if isinstance(error, c)
            )
            return Fault(
                "raised", f"the function that you were given raised: {error}", kind.__name__
            )


class LocalCode(Code):
    """Runs in this process: a learner's file under a debugger, or a catalogued mistake."""

    def __init__(self, source: Load | None = None, **functions: Callable[..., Any]) -> None:
        self.host = Host(self._answer)
        self.host.namespace = functions
        super().__init__(self.host.answer, source)

    def _answer(self, request: Message) -> Message:
        assert isinstance(request, Call)
        return self.answer(request)


def _as_array(value: Any) -> Any:
    """A list of numbers or of equal rows is as good as an array."""
    if isinstance(value, list):
        try:
            array = np.array(value)
        except ValueError:
            return value
        return array if array.dtype.kind in "biuf" else value
    return value


def _fault(reply: Message) -> CodeFault:
    unreadable = Fault("raised", "Your code's result could not be read. Return numbers and arrays.")
    return CodeFault(reply if isinstance(reply, Fault) else unreadable)
