"""The main loop of a process that runs learner code. Requests arrive on standard input."""

import io
import os
import random
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

import numpy as np
import numpy.ma  # NumPy loads these on first use, which each child would pay for.
import numpy.random
import numpy.typing

from mlkata.child.channel import Channel
from mlkata.child.host import Host
from mlkata.child.messages import Confinement, Fault, Load, Message, Ready, Returned
from mlkata.child.rules import Refusal, refused_import

ADDRESS_SPACE_BYTES = 2 * 2**30
KEPT_OUTPUT_BYTES = 1500
_OFF_LIMITS = {"sklearn", "solutions", "checks"}


class Output(io.RawIOBase):
    """Keeps the start of what is printed and counts the rest."""

    def __init__(self) -> None:
        self._kept = b""
        self._total = 0

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self._kept += bytes(data[: KEPT_OUTPUT_BYTES - len(self._kept)])
        self._total += len(data)
        return len(data)

    def take(self) -> str:
        text, dropped = self._kept.decode(errors="replace"), self._total - len(self._kept)
        self._kept, self._total = b"", 0
        return f"{text}\n... and {dropped:,} more bytes" if dropped else text


class ChildHost(Host):
    def __init__(self, channel: Channel) -> None:
        super().__init__(lambda request: channel.ask(request, self.answer))
        self._loads = 0
        self._output = Output()
        self._text = io.TextIOWrapper(io.BufferedWriter(self._output), "utf-8", "replace")
        sys.stdout = sys.stderr = self._text

    def answer(self, request: Message) -> Message:
        if isinstance(request, Load):
            # Code that draws from the global generators still gets a repeatable verdict.
            self._loads += 1
            random.seed(self._loads)
            np.random.seed(self._loads)  # noqa: NPY002
        reply = super().answer(request)
        with suppress(ValueError):  # The learner may have closed it.
            self._text.flush()
        printed = self._output.take()
        if isinstance(reply, Returned | Fault):
            reply.printed = printed
        return reply

    def is_interrupt(self, error: BaseException) -> bool:
        return False


class OffLimits:
    """An import hook for the ways round the import statement, such as importlib."""

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> None:
        if name in _OFF_LIMITS:
            raise Refusal(refused_import(name, []))


def serve(confinement: Confinement | None = None, scratch: Path | None = None) -> NoReturn:
    try:
        channel = _take_over_standard_streams()
        _limit_memory()
        if confinement and scratch and (problem := _confine(confinement, scratch)):
            channel.send(Fault("refused", problem))
            sys.exit()
        sys.meta_path.insert(0, OffLimits())
        sys.breakpointhook = lambda *_, **__: print("breakpoint() works under pytest, not here.")
        host = ChildHost(channel)
        channel.send(Ready(os.getpid(), str(scratch) if scratch else None))
        while True:
            channel.send(host.answer(channel.receive()))
    finally:
        # Skips the learner's threads and exit handlers, which could run for ever.
        os._exit(0)


def serve_spawned() -> NoReturn:
    """Serve in a process that has no fork server to end it when the checks are gone."""
    threading.Thread(target=_exit_without, args=[os.getppid(), time.sleep], daemon=True).start()
    serve()


def _exit_without(parent: int, sleep: Callable[[float], None]) -> None:
    while os.getppid() == parent:
        sleep(0.2)
    os._exit(0)


def _take_over_standard_streams() -> Channel:
    """Move the pipes out of reach of prints and reads, even those made by C code."""
    channel = Channel(os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb"))
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    return channel


def _confine(confinement: Confinement, scratch: Path) -> str | None:
    """What prevented it, if anything."""
    try:
        from mlkata.child.confine import confine

        confine(confinement, scratch)
    except Exception as error:
        return f"{type(error).__name__}: {error}"
    return None


def _limit_memory() -> None:
    """Turn a huge allocation into a MemoryError. Other systems rely on the watchdog."""
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # A lower limit is already in force.
            resource.setrlimit(resource.RLIMIT_AS, (ADDRESS_SPACE_BYTES, ADDRESS_SPACE_BYTES))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(OSError):  # In a small container, the kernel must kill this, not the grader.
            Path("/proc/self/oom_score_adj").write_text("1000")
