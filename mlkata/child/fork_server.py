"""A process that has imported NumPy once and forks a clean child for each exercise.

Forking the checks' own process would hand the child the oracles and the seed.
"""

import gc
import importlib
import os
import shutil
import signal
import socket
import tempfile
from contextlib import suppress
from pathlib import Path

import msgspec

from mlkata.child.messages import End, Fork
from mlkata.child.serve import serve


def serve_forks() -> None:
    control = socket.socket(fileno=0)
    scratch_of: dict[int, Path | None] = {}
    try:
        while True:
            data, pipes, _, _ = socket.recv_fds(control, 65536, 2)
            if not data:
                break
            request = msgspec.msgpack.decode(data, type=Fork | End)
            if isinstance(request, Fork):
                scratch = Path(tempfile.mkdtemp(prefix="mlkata-")) if request.confinement else None
                answer = _fork(request, pipes, scratch)
                scratch_of[answer] = scratch
            else:
                answer = _end(request.pid, scratch_of.pop(request.pid))
            control.send(str(answer).encode())
    except ConnectionError:
        pass
    finally:
        # The control socket closes however the checks end, even by SIGKILL.
        for pid, scratch in scratch_of.items():
            _end(pid, scratch)
        os._exit(0)


def _fork(request: Fork, pipes: list[int], scratch: Path | None) -> int:
    for name in request.preload:
        importlib.import_module(name)
    if request.confinement:
        with suppress(Exception):  # The child meets the same error, and reports it.
            importlib.import_module("mlkata.child.confine").prepare(request.confinement)
    gc.freeze()  # A collection in the child would copy every page that it shares with us.
    pid = os.fork()
    if pid == 0:
        os.setsid()
        for stream, pipe in enumerate(pipes):
            os.dup2(pipe, stream)
    for pipe in pipes:
        os.close(pipe)
    if pid == 0:
        serve(request.confinement, scratch)
    return pid


def _end(pid: int, scratch: Path | None) -> int:
    """Kill a child with all that it started, and give its exit code."""
    for kill in (os.killpg, os.kill):
        with suppress(ProcessLookupError):
            kill(pid, signal.SIGKILL)
    exit_code = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
    if scratch:
        with suppress(RecursionError):
            shutil.rmtree(scratch, ignore_errors=True)
    return exit_code
