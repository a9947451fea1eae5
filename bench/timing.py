"""Runs a command and measures it."""

import subprocess
import sys
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from statistics import median

import psutil

from mlkata.course import Course
from mlkata.workers import cores

COURSE = Course.packaged()
MLKATA = [sys.executable, "-m", "mlkata"]
Command = Sequence[str | Path]


def seconds(command: Command, cwd: Path, status: int = 0) -> float:
    started = time.perf_counter()
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    if done.returncode != status:
        raise RuntimeError(f"{command} gave {done.returncode}:\n{done.stdout}{done.stderr}")
    return time.perf_counter() - started


def medians(commands: Sequence[Command], cwd: Path, repeats: int) -> list[float]:
    """The commands take turns, so that a drift in the machine's speed touches them alike."""
    rounds = [[seconds(command, cwd) for command in commands] for _ in range(repeats + 1)]
    return [median(times) for times in zip(*rounds[1:], strict=True)]


def core_seconds(commands: Sequence[Command], cwd: Path) -> float:
    """The whole machine's busy time, which counts every process that the commands start.

    They run on all cores at once, as mlkata does, because busy cores slow each other.
    """

    def busy() -> float:
        times = psutil.cpu_times()
        return float(times.user + times.system)

    before = busy()
    with ThreadPoolExecutor(cores()) as pool:
        list(pool.map(partial(seconds, cwd=cwd), commands))
    return busy() - before


def seconds_and_megabytes(command: Command, cwd: Path) -> tuple[float, float]:
    """The time, and the peak memory of all the processes together, with shared pages split."""
    started, peak = time.perf_counter(), 0
    with subprocess.Popen(command, cwd=cwd, stdout=subprocess.DEVNULL) as running:
        process = psutil.Process(running.pid)
        while running.poll() is None:
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(each.memory_full_info().pss for each in family))
            time.sleep(0.25)
    if running.returncode:
        raise RuntimeError(f"{command} gave {running.returncode}")
    return time.perf_counter() - started, peak / 1e6


def report(what: str, ours: float, other: str, theirs: float) -> None:
    print(f"  {what}: {ours:.3f} s; {other}: {theirs:.3f} s; ratio {ours / theirs:.2f}", flush=True)
