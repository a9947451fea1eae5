"""Starts the processes that run learner code: by fork on Linux, by spawn elsewhere."""

import atexit
import os
import re
import signal
import socket
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import Any

import msgspec

from mlkata.child.channel import Channel
from mlkata.child.messages import End, Fork
from mlkata.course import PACKAGE
from mlkata.threads import ONE_THREAD

# Only what Python and NumPy need to start: the rest may hold tokens.
_INHERITED = re.compile(
    r"PATH|HOME|APPDATA|SYSTEMROOT|TEMP|TMP|TMPDIR|(DY)?LD_LIBRARY_PATH|OPENBLAS_\w+"
    r"|PYTHON(HOME|PATH|USERBASE|DONTWRITEBYTECODE)",
    re.IGNORECASE,
)


@dataclass
class Child:
    channel: Channel
    #: Kills the process with whatever it started, and gives its exit code.
    end: Callable[[], int]

    def close(self) -> int:
        exit_code = self.end()
        for pipe in (self.channel.reader, self.channel.writer):
            with suppress(OSError):
                pipe.close()
        return exit_code


def forks() -> bool:
    return sys.platform == "linux" and os.environ.get("MLKATA_START") != "spawn"


def prepare() -> None:
    """Let the fork server import NumPy while this process does the same."""
    if forks():
        _fork_server(os.getpid())


def start_child(request: Fork) -> Child:
    if not (forks() or request.confinement):
        return _spawn()
    try:
        return _fork_server(os.getpid()).fork(request)
    except ConnectionError:
        _fork_server.cache_clear()
        return _fork_server(os.getpid()).fork(request)


class _ForkServer:
    def __init__(self) -> None:
        self._control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            self._process = _python("fork_server", "serve_forks", theirs, subprocess.DEVNULL)
        atexit.register(self._stop, os.getpid())
        # A worker that kept this end open would keep the server alive.
        os.register_at_fork(after_in_child=self._control.close)

    def _stop(self, owner: int) -> None:
        if os.getpid() == owner:
            self._control.close()
            self._process.wait()

    def fork(self, request: Fork) -> Child:
        (their_input, writer), (reader, their_output) = os.pipe(), os.pipe()
        channel = Channel(os.fdopen(reader, "rb"), os.fdopen(writer, "wb"))
        try:
            pid = self._ask(request, [their_input, their_output])
        finally:
            os.close(their_input)
            os.close(their_output)
        return Child(channel, lambda: self._end(pid))

    def _end(self, pid: int) -> int:
        try:
            return self._ask(End(pid), [])
        except ConnectionError:
            _kill_group(pid)
            return -signal.SIGKILL

    def _ask(self, request: Fork | End, pipes: list[int]) -> int:
        socket.send_fds(self._control, [msgspec.msgpack.encode(request)], pipes)
        if not (reply := self._control.recv(64)):
            raise ConnectionError("the fork server has stopped")
        return int(reply)


@cache
def _fork_server(owner: int) -> _ForkServer:
    """One server for each process that runs checks."""
    return _ForkServer()


def _spawn() -> Child:
    process = _python("serve", "serve_spawned", subprocess.PIPE, subprocess.PIPE)
    assert process.stdin and process.stdout

    def end() -> int:
        with suppress(subprocess.TimeoutExpired):
            process.wait(0.01)
        _kill_group(process.pid)
        process.kill()
        return process.wait()

    return Child(Channel(process.stdout, process.stdin), end)


def _kill_group(pid: int) -> None:
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(pid, signal.SIGKILL)


def _python(module: str, function: str, stdin: Any, stdout: int) -> subprocess.Popen[bytes]:
    program = (
        f"import sys; sys.path.insert(0, {str(PACKAGE.parent)!r}); import mlkata; del sys.path[0]; "
        f"from mlkata.child.{module} import {function}; {function}()"
    )
    inherited = {name: value for name, value in os.environ.items() if _INHERITED.fullmatch(name)}
    return subprocess.Popen(
        [sys.executable, "-P", "-c", program],
        stdin=stdin,
        stdout=stdout,
        env=inherited | ONE_THREAD | {"PYTHONHASHSEED": "0"},
        start_new_session=True,
    )
