"""A throwaway workspace of the toy course, driven through the real command."""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from textwrap import dedent

import psutil

from mlkata.course import Course
from mlkata.workspace import fill
from tests.support import ROOT

TOY = ROOT / "tests" / "toy_course"
DOUBLE = "def double(x):\n    return 2 * x\n"
TOTAL = "def total(x):\n    return x.sum()\n"
RIGHT = DOUBLE + TOTAL
WRONG = "def double(x):\n    return x + 2\n" + TOTAL
TWICE = "from .scale import double\ndef quadruple(x):\n    return double(double(x))\n"
ENDLESS = "def double(x):\n    while True:\n        pass\n" + TOTAL

# Settings of the machine that runs the tests would change what the command prints.
_HIDDEN = (
    "NOX_",
    "GITHUB_",
    "MLKATA_",
    "COLUMNS",
    "FORCE_COLOR",
    "NO_COLOR",
    "DISPLAY",
    "WAYLAND_",
    "PYTEST_",
)


def environment(**extra):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(_HIDDEN)}
    return inherited | {"PYTHONPATH": str(ROOT), "PYTHONIOENCODING": "utf-8"} | extra


def run(*command, cwd, stdin="", timeout=300, **env):
    command = [str(word) for word in command]
    return subprocess.run(
        command,
        cwd=cwd,
        env=environment(**env),
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        timeout=timeout,
    )


def mlkata(*arguments, cwd, **options):
    return run(sys.executable, "-P", "-m", "mlkata", *arguments, cwd=cwd, **options)


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else dedent(text).encode())
    return path


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return value


def alive(processes):
    living = []
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            living += [process] * (process.status() != psutil.STATUS_ZOMBIE)
    return living


def statuses(report):
    return {exercise["slug"]: exercise["status"] for exercise in report["exercises"]}


def failures(report):
    checks = [check for exercise in report["exercises"] for check in exercise["checks"]]
    return {check["function"]: check for check in checks if check["status"] == "failed"}


class Workspace:
    def __init__(self, root):
        self.root = root
        fill(Course.at(TOY), root)

    def file(self, slug):
        return self.root / "exercises" / "basics" / f"{slug}.py"

    def solve(self, **files):
        for slug, text in files.items():
            write(self.file(slug), text)

    def __call__(self, *arguments, **options):
        return mlkata(*arguments, cwd=self.root, **options)

    def report(self, *arguments, **options):
        """The JSON report of a command, with its exit status and output beside it."""
        done = self(*arguments, "--json", "report.json", **options)
        assert "Traceback" not in done.stderr, done.stderr
        report = json.loads((self.root / "report.json").read_text("utf-8"))
        return report | {"exit": done.returncode, "output": done.stdout}

    @contextmanager
    def started(self, *arguments, **options):
        """A command that is still running. Its output goes to `self.output()`."""
        command = [sys.executable, "-P", "-m", "mlkata", *map(str, arguments)]
        with (self.root / "output.txt").open("wb") as log:
            streams = {"stdin": subprocess.PIPE, "stdout": log, "stderr": log} | options
            with psutil.Popen(command, cwd=self.root, env=environment(), **streams) as process:
                try:
                    yield process
                finally:
                    with suppress(psutil.NoSuchProcess):
                        process.kill()

    def output(self):
        return (self.root / "output.txt").read_text("utf-8", "replace")
