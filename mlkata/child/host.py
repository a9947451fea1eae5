"""Holds one exercise's functions and answers calls to them."""

import builtins
import dis
import inspect
import traceback
import tracemalloc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import msgspec
import numpy as np

from mlkata.child.endpoint import Endpoint
from mlkata.child.faults import describe
from mlkata.child.messages import Call, Fault, Handle, Load, Loaded, Message, Returned, Source
from mlkata.child.modules import Modules


class Host(Endpoint):
    def __init__(self, ask: Callable[[Message], Message]) -> None:
        super().__init__(ask)
        self.namespace: dict[str, Any] = {}
        self.sources: dict[str, Source] = {}
        self.last_error: BaseException | None = None
        self._running: str | None = None
        self._made_from: dict[int, list[tuple[int, np.ndarray, object]]] = {}

    def answer(self, request: Message) -> Message:
        try:
            if isinstance(request, Load):
                self._running = None
                return self._load(request)
            assert isinstance(request, Call)
            return self._call(request)
        except BaseException as error:
            if self.is_interrupt(error):
                raise KeyboardInterrupt from error
            self.last_error = error
            return describe(error, self.sources, self._running)

    def is_interrupt(self, error: BaseException) -> bool:
        """Whether the person at the keyboard, and not their code, is stopping the run."""
        frames = (frame for frame, _ in traceback.walk_tb(error.__traceback__))
        quit_debugger = any(frame.f_globals.get("__name__") == "bdb" for frame in frames)
        return isinstance(error, KeyboardInterrupt) or quit_debugger

    def call_handle(self, index: int, /, *args: Any, **kwargs: Any) -> Any:
        call, arguments = self.pack_call(index, args, kwargs), [*args, *kwargs.values()]
        # In one process `predict` would share its training arrays with the caller of `fit`.
        for position, array, content in self._made_from.get(index, []):
            if self._content(array) != content:
                call.changed[position] = self.pack(array)
        reply = self.ask(call)
        if isinstance(reply, Fault):
            raise getattr(builtins, reply.exception, RuntimeError)(reply.message)
        assert isinstance(reply, Returned)
        if isinstance(reply.value, Handle):
            self._made_from[reply.value.index] = [
                (position, array, self._content(array))
                for position, array in enumerate(arguments)
                if isinstance(array, np.ndarray)
            ]
        return self.unpack_result(reply, arguments)

    def _load(self, request: Load) -> Loaded:
        self.sources = request.sources
        self.namespace = vars(Modules(request.sources).load(request.slug))
        path = request.sources[request.slug].path
        wanted = request.sources[request.slug].functions
        lines, stubs = {}, []
        for name, value in list(self.namespace.items()):
            code = getattr(inspect.unwrap(value), "__code__", None) if callable(value) else None
            if code and code.co_filename == path:
                lines[name] = code.co_firstlineno
                if code.co_names == ("NotImplementedError",) and not _can_return(code):
                    stubs.append(name)
            elif name in wanted and callable(value):
                lines[name] = 1
        return Loaded(lines, stubs)

    def _call(self, call: Call) -> Returned:
        if isinstance(call.target, str):
            self._running = call.target
            function = self.namespace[call.target]
        else:
            function = self.functions[call.target]
        args, kwargs = self.unpack_call(call)
        before = [self._content(arg) for arg in args]
        float_errors: set[str] = set()
        with np.errstate(all="call", under="ignore", call=lambda kind, _: float_errors.add(kind)):
            with _peak_bytes(call.measure) as peak:
                value = function(*args, **kwargs)
            reply = self.pack_result(value, [*args, *kwargs.values()])
        reply.changed = [at for at, arg in enumerate(args) if self._content(arg) != before[at]]
        reply.float_errors = sorted(float_errors)
        reply.peak_bytes = peak[0]
        return reply

    def _content(self, arg: Any) -> object:
        """What a call could change in an argument, as bytes, under which NaN equals NaN."""
        if isinstance(arg, np.ndarray):
            return arg.shape, arg.tobytes()
        if isinstance(arg, list | tuple | dict | set):
            return msgspec.msgpack.encode(self.pack(arg))
        return None


def _can_return(code: Any) -> bool:
    return any(step.opname.startswith(("RETURN", "YIELD")) for step in dis.get_instructions(code))


@contextmanager
def _peak_bytes(wanted: bool) -> Iterator[list[int]]:
    """Yields a list whose only item becomes the most memory that the block held at once."""
    peak = [0]
    if wanted:
        tracemalloc.start()
    try:
        yield peak
    finally:
        if wanted:
            peak[0] = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
