"""Stops runaway learner code without letting a busy machine change a verdict."""

import os
import threading
import time
from contextlib import suppress

import psutil

from mlkata.child.messages import Ready
from mlkata.errors import UsageError

MEMORY_BYTES = 2**30
SCRATCH_BYTES = 64 * 2**20
SCRATCH_FILES = 500
#: All the calls of one function together get this many times the limit for one.
CALLS_PER_FUNCTION = 20
_TICK = 0.05
# Windows cannot tell a sleeping process from one that waits for a core.
_WALL_CLOCK_FACTOR = 20
_AWAKE = {psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP}


def seconds_per_call() -> float:
    text = os.environ.get("MLKATA_TIME_LIMIT", "15")
    with suppress(ValueError):
        if float(text) > 0:
            return float(text)
    raise UsageError(f"MLKATA_TIME_LIMIT must be a positive number of seconds, not {text!r}.")


class Watchdog:
    """Charges the child for processor time and sleep, but not for waiting its turn at a core."""

    def __init__(self, child: Ready, cancel: threading.Event) -> None:
        self._process = psutil.Process(child.pid)
        self._scratch = child.scratch
        self._cancel = cancel
        self._closed = threading.Event()
        self._seconds = seconds_per_call()
        self._charged = self._function_started = 0.0
        #: The running call's limit, and the charge and the time at which it began.
        self._call: tuple[float, float, float] | None = None
        #: False while the child waits for the checks.
        self.childs_turn = False
        #: Why the process was killed, if it was.
        self.verdict: str | None = None
        self._thread = threading.Thread(target=self._watch, daemon=True)
        self._thread.start()

    def start_function(self) -> None:
        self._function_started = self._charged

    def start_call(self, patience: float) -> None:
        self._call = (self._seconds * patience, self._charged, time.monotonic())

    def end_call(self) -> None:
        self._call, self.childs_turn = None, False

    def close(self) -> None:
        self._closed.set()
        self._thread.join()

    def _watch(self) -> None:
        cpu = 0.0
        with suppress(psutil.Error):
            while not self._closed.wait(_TICK):
                call, childs_turn = self._call, self.childs_turn
                with self._process.oneshot():
                    before, cpu = cpu, sum(self._process.cpu_times()[:2])
                    status, memory = self._process.status(), self._process.memory_info().rss
                asleep = childs_turn and call is self._call and status not in _AWAKE
                self._charged += max(cpu - before, _TICK * asleep)
                self.verdict = self._out_of_time() or self._out_of_space(memory)
                # A process that the learner started may hold a dead child's pipe open.
                if self.verdict or self._cancel.is_set() or status == psutil.STATUS_ZOMBIE:
                    self._kill()
                    return

    def _out_of_time(self) -> str | None:
        if call := self._call:
            seconds, charged, started = call
            waited = time.monotonic() - started
            if self._charged - charged > seconds or waited > seconds * _WALL_CLOCK_FACTOR:
                return (
                    f"Your code was still running after {seconds:g} seconds and was stopped. "
                    "Look for a loop whose stopping condition is never met."
                )
        if self._charged - self._function_started > self._seconds * CALLS_PER_FUNCTION:
            total = self._seconds * CALLS_PER_FUNCTION
            return f"Your function took more than {total:g} seconds in all and was stopped."
        return None

    def _out_of_space(self, memory: int) -> str | None:
        if memory > MEMORY_BYTES:
            return f"Your code used more than {MEMORY_BYTES >> 30} GB of memory and was stopped."
        if self._scratch and _is_overfull(self._scratch):
            return f"Your code wrote more than {SCRATCH_BYTES >> 20} MB or {SCRATCH_FILES} files."
        return None

    def _kill(self) -> None:
        for process in [*self._process.children(recursive=True), self._process]:
            with suppress(psutil.Error):
                process.kill()
        if hasattr(os, "killpg"):
            with suppress(OSError):
                os.killpg(self._process.pid, 9)


def _is_overfull(folder: str) -> bool:
    entries = size = 0
    for parent, folders, files in os.walk(folder):
        entries += len(folders) + len(files)
        if entries > SCRATCH_FILES:
            return True
        for name in files:
            with suppress(OSError):
                size += os.lstat(os.path.join(parent, name)).st_size
    return size > SCRATCH_BYTES
