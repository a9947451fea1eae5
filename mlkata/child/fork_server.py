"""A process that has imported NumPy once and forks a clean child for each exercise.

Forking the checks' own process would hand the child the oracles and the seed.
"""

import importlib
import json
import os
import signal
import socket
from contextlib import suppress

from mlkata.child.serve import serve


def serve_forks() -> None:
    control = socket.socket(fileno=0)
    children: set[int] = set()
    try:
        while True:
            data, pipes, _, _ = socket.recv_fds(control, 65536, 2)
            if not data:
                break
            request = json.loads(data)
            if pipes:
                answer = _fork(pipes, request["preload"])
                children.add(answer)
            else:
                children.remove(request["end"])
                answer = _end(request["end"])
            control.send(json.dumps(answer).encode())
    except ConnectionError:
        pass
    finally:
        # The control socket closes however the checks end, even by SIGKILL.
        for pid in children:
            _end(pid)
        os._exit(0)


def _fork(pipes: list[int], preload: list[str]) -> int:
    for name in preload:
        importlib.import_module(name)
    pid = os.fork()
    if pid == 0:
        os.setsid()
        for stream, pipe in enumerate(pipes):
            os.dup2(pipe, stream)
    for pipe in pipes:
        os.close(pipe)
    if pid == 0:
        serve()
    return pid


def _end(pid: int) -> int:
    """Kill a child with all that it started, and give its exit code."""
    for kill in (os.killpg, os.kill):
        with suppress(ProcessLookupError):
            kill(pid, signal.SIGKILL)
    return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
