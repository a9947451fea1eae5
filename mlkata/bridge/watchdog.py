"""Stops runaway learner code without letting a busy machine change a verdict."""

import os
import threading
import time
from contextlib import suppress

import psutil

from mlkata.errors import UsageError

MEMORY_BYTES = 2**30
_TICK = 0.05
# Windows cannot tell a sleeping process from one that waits for a core.
_WALL_CLOCK_FACTOR = 20


def seconds_per_call() -> float:
    text = os.environ.get("MLKATA_TIME_LIMIT", "15")
    with suppress(ValueError):
        if float(text) > 0:
            return float(text)
    raise UsageError(f"MLKATA_TIME_LIMIT must be a positive number of seconds, not {text!r}.")


class Watchdog:
    """Charges a call for processor time and sleep, but not for waiting its turn at a core."""

    def __init__(self, pid: int) -> None:
        self._process = psutil.Process(pid)
        self._closed = threading.Event()
        self._budget: tuple[float, float] | None = None
        #: False while the child waits for a function that the checks gave it.
        self.childs_turn = True
        #: Why the process was killed, if it was.
        self.verdict: str | None = None
        self._thread = threading.Thread(target=self._watch, daemon=True)
        self._thread.start()

    def start_call(self, seconds: float) -> None:
        self._budget = (seconds, time.monotonic())

    def end_call(self) -> None:
        self._budget = None

    def close(self) -> None:
        self._closed.set()
        self._thread.join()

    def _watch(self) -> None:
        with suppress(psutil.Error):
            self.verdict = self._first_excess()
            if self.verdict:
                self._kill()

    def _first_excess(self) -> str | None:
        watched, used, cpu = None, 0.0, 0.0
        while not self._closed.wait(_TICK):
            with self._process.oneshot():
                before, cpu = cpu, sum(self._process.cpu_times()[:2])
                status, memory = self._process.status(), self._process.memory_info().rss
            if memory > MEMORY_BYTES:
                return (
                    f"Your code used more than {MEMORY_BYTES >> 30} GB of memory and was stopped."
                )
            if (budget := self._budget) is not watched:
                watched, used = budget, 0.0
            elif budget:
                seconds, started = budget
                asleep = self.childs_turn and status not in {
                    psutil.STATUS_RUNNING,
                    psutil.STATUS_DISK_SLEEP,
                }
                used += max(cpu - before, _TICK * asleep)
                if used > seconds or time.monotonic() - started > seconds * _WALL_CLOCK_FACTOR:
                    return (
                        f"Your code was still running after {seconds:g} seconds and was stopped. "
                        "Look for a loop whose stopping condition is never met."
                    )
        return None

    def _kill(self) -> None:
        # A process that the learner started may hold the pipe open.
        for process in [*self._process.children(recursive=True), self._process]:
            with suppress(psutil.Error):
                process.kill()
        if hasattr(os, "killpg"):
            with suppress(OSError):
                os.killpg(self._process.pid, 9)
