"""A confined child can compute, and can touch nothing of ours."""

import os
import socket
import sys
from pathlib import Path

import psutil
import pytest

from mlkata.bridge.code import CodeFault
from mlkata.bridge.remote import RemoteCode
from mlkata.child.messages import Load, Source
from mlkata.errors import UsageError
from mlkata.grading import sandbox
from tests.support import COURSE, ROOT, SOLUTIONS
from tests.workspace import write

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="confinement needs Linux")


@pytest.fixture
def attempt(confined, tmp_path):
    """Runs statements in a confined child, and gives their result or the name of their error."""
    confinement = sandbox.confinement_for(COURSE, [tmp_path])

    def run(statements):
        text = f"import os, sys, socket, signal, resource, fcntl\ndef f():\n    {statements}\n"
        load = Load("x", {"x": Source("x.py", "x.py", "part", ["f"], ["scipy"], [], text)})
        with RemoteCode(load, confinement) as code:
            code.load()
            try:
                return code.call("f", []).value
            except CodeFault as error:
                return error.fault.exception or error.fault.message

    return run


def test_reads_are_refused(attempt, tmp_path):
    import sklearn

    paths = [
        SOLUTIONS / "regression" / "ridge.py",
        ROOT / "checks" / "regression" / "test_ridge.py",
        write(tmp_path / "another student.py", "secret"),
        f"/proc/{os.getpid()}/environ",
        f"/proc/{os.getpid()}/cmdline",
        sklearn.__file__,
    ]
    assert {attempt(f"return open({str(path)!r}).read()") for path in paths} == {"PermissionError"}
    assert attempt(f"return os.listdir({str(tmp_path)!r})") == "PermissionError"


def test_environment_holds_nothing_of_ours(attempt):
    assert all(
        name.endswith("_THREADS") or name in {"HOME", "TMPDIR"}
        for name in attempt("return list(os.environ)")
    )


@pytest.mark.parametrize(
    "change",
    [
        "open(P, 'a')",
        "open(P + '.new', 'w')",
        "os.remove(P)",
        "os.truncate(P, 0)",
        "os.chmod(P, 0)",
        "os.utime(P)",
        "os.link(P, 'mine')",
        "os.rename(P, 'mine')",
    ],
)
def test_writes_are_refused(attempt, tmp_path, change):
    path = write(tmp_path / "gradebook.csv", "grades")
    assert attempt(f"P = {str(path)!r}; {change}") in {"PermissionError", "OSError"}
    assert path.read_text() == "grades"


@pytest.mark.parametrize("kind", [socket.SOCK_STREAM, socket.SOCK_DGRAM])
def test_network_is_refused(attempt, kind):
    with socket.socket(type=kind) as listener:
        listener.bind(("127.0.0.1", 0))
        address = listener.getsockname()
        assert attempt(f"socket.socket(type={int(kind)}).connect({address!r})") == "PermissionError"


@pytest.mark.parametrize(
    "statement",
    [
        f"os.kill({os.getpid()}, 0)",
        "os.kill(os.getppid(), 0)",
        "fcntl.fcntl(0, fcntl.F_SETOWN, os.getppid())",
        "os.fork()",
        "os.execv(sys.executable, ['python', '-c', ''])",
        "resource.prlimit(0, resource.RLIMIT_FSIZE, (1, 1))",
    ],
    ids=["grader", "fork server", "SIGIO", "fork", "exec", "limits"],
)
def test_processes_and_limits_are_out_of_reach(attempt, statement):
    assert attempt(statement) == "PermissionError"


def test_ordinary_work_is_possible_and_leaves_nothing(attempt):
    pid, scratch = attempt(
        "import decimal, hashlib, statistics, threading, tempfile, scipy.optimize, numpy.fft; "
        "worker = threading.Thread(target=print); worker.start(); worker.join(); "
        "os.makedirs('a/b'); open('a/b/c', 'w').write('x'); return os.getpid(), os.getcwd()"
    )
    assert not Path(scratch).exists()
    assert not psutil.pid_exists(pid)


def test_scratch_space_is_limited(attempt):
    assert attempt("open('big', 'wb').write(bytes(20 * 2**20))") == "OSError"
    flood = "[open(str(n), 'w').close() for n in range(600)]; import time; time.sleep(10)"
    assert "500 files" in attempt(flood)


def test_refuses_and_names_the_cause_without_confinement(monkeypatch):
    monkeypatch.setattr(sandbox, "_problem_with", lambda confinement: "Landlock is disabled")
    with pytest.raises(UsageError, match=r"Landlock is disabled.*--trust"):
        sandbox.confinement_for(COURSE, [])


def test_confinement_that_leaves_a_secret_readable_is_not_accepted(confined):
    with pytest.raises(UsageError, match="would still be readable"):
        sandbox.confinement_for(COURSE, [Path(os.devnull)])
