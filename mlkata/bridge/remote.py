"""Learner code in a child process."""

import re
import signal
import time
from threading import Event
from typing import Self

from mlkata.bridge.code import Code
from mlkata.bridge.launch import Child, start_child
from mlkata.bridge.watchdog import Watchdog
from mlkata.child.channel import ChannelError
from mlkata.child.messages import Call, Confinement, Fault, Fork, Load, Message, Ready
from mlkata.errors import CourseError

_KILLED = -9
_IMPORTS_SCIPY = re.compile(r"^[ \t]*(import|from) .*scipy", re.MULTILINE)


class Cancelled(BaseException):
    """The verdict is no longer wanted."""


class RemoteCode(Code):
    """Once the process is lost every call gives the same fault, until the next `load`."""

    def __init__(
        self, source: Load, confinement: Confinement | None = None, cancel: Event | None = None
    ) -> None:
        super().__init__(self._ask, source)
        self._fork = Fork(_scipy_modules(source), confinement)
        self._cancel = cancel or Event()
        self._running: tuple[Child, Watchdog] | None = None
        self._depth = 0
        self.lost: Fault | None = None
        self.was_killed = False
        self.busy_seconds = 0.0

    def start_function(self) -> None:
        """Each function has a time limit of its own."""
        self.busy_seconds = 0.0
        if self._running:
            self._running[1].start_function()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stop()

    def _ask(self, request: Message) -> Message:
        if self._cancel.is_set():
            raise Cancelled
        if isinstance(request, Load) and not self._running:
            self._start()
        if not self._running:
            assert self.lost
            return self.lost
        child, watchdog = self._running
        started = time.perf_counter()
        if not self._depth:
            watchdog.start_call(self.patience)
        self._depth += 1
        watchdog.childs_turn = True
        try:
            return child.channel.ask(request, lambda call: self._answer(call, watchdog))
        except ChannelError as error:
            return self._lose(f"Your code's result could not be read: {error}.")
        except (EOFError, OSError, ValueError):  # The watchdog gives its reason before it kills.
            return self._lose(watchdog.verdict)
        finally:
            self._depth -= 1
            if not self._depth:
                watchdog.end_call()
                self.busy_seconds += time.perf_counter() - started

    def _answer(self, call: Call, watchdog: Watchdog) -> Message:
        watchdog.childs_turn = False
        try:
            return self.answer(call)
        finally:
            watchdog.childs_turn = True

    def _start(self) -> None:
        try:
            child = start_child(self._fork)
            ready = child.channel.receive()
        except (EOFError, OSError) as error:
            raise CourseError(f"the process for the exercise did not start: {error!r}") from error
        if not isinstance(ready, Ready):
            child.close()
            raise CourseError(getattr(ready, "message", "the process for the exercise is broken"))
        self._running, self.lost = (child, Watchdog(ready, self._cancel)), None

    def _lose(self, reason: str | None) -> Fault:
        if self._cancel.is_set():
            raise Cancelled
        if self._running:
            exit_code = self._stop()
            self.was_killed |= not reason and exit_code == _KILLED
            self.lost = Fault("lost", reason or _crash(exit_code))
        assert self.lost
        return self.lost

    def _stop(self) -> int:
        if not self._running:
            return 0
        (child, watchdog), self._running = self._running, None
        watchdog.close()
        return child.close()


def _scipy_modules(load: Load) -> list[str]:
    """Worth importing once, before the fork: each takes longer than a whole exercise's checks."""
    users = [s for s in load.sources.values() if _IMPORTS_SCIPY.search(s.text)]
    return sorted({".".join(name.split(".")[:2]) for source in users for name in source.allow})


def _crash(exit_code: int) -> str:
    if exit_code == _KILLED:
        return "Your code was killed, as happens when the machine runs out of memory."
    if exit_code < 0:
        return f"Your code crashed Python ({signal.strsignal(-exit_code)})."
    return f"Your code ended the process (exit status {exit_code}). Return a result instead."
