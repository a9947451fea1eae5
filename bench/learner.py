"""What a learner waits for."""

import json
import shutil
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

import psutil

from bench.timing import COURSE, MLKATA, medians, report, seconds, seconds_and_megabytes
from mlkata.course import Exercise
from mlkata.workspace import fill

NOTHING = "import nox\n@nox.session(python=False)\ndef nothing(session): pass\n"


def check(folder: Path) -> None:
    fill(COURSE, folder)
    imports = [sys.executable, "-c", "import numpy, pytest, hypothesis"]
    for state in ("fresh", "solved"):
        ours, theirs = medians([[*MLKATA, "check"], imports], folder, 9)
        report(f"check, {state}, nothing changed", ours, imports[-1], theirs)
        shutil.copytree(folder / "solutions", folder / "exercises", dirs_exist_ok=True)
    everything = [*MLKATA, "check", "--no-cache"]
    sklearn = [sys.executable, "-c", "import sklearn.linear_model"]
    ours, theirs = medians([everything, sklearn], folder, 3)
    report("all solutions, no cache", ours, sklearn[-1], theirs)
    print(f"  peak memory of that run: {seconds_and_megabytes(everything, folder)[1]:.0f} MB")

    (folder / "nothing.py").write_text(NOTHING)
    nox = [sys.executable, "-m", "nox", "-f"]
    commands = [
        [*nox, str(COURSE.root / "noxfile.py"), "-s", "check"],
        [*MLKATA, "check"],
        [*nox, "nothing.py"],
    ]
    wrapped, bare, nothing = medians(commands, folder, 9)
    report("what nox adds to check", wrapped - bare, "a session that does nothing", nothing)


def watch(folder: Path) -> None:
    """For each exercise, one save that passes and one that fails, and pytest on the same file."""
    fill(COURSE, folder)
    shutil.copytree(folder / "solutions", folder / "exercises", dirs_exist_ok=True)
    timings = {}
    for exercise in COURSE.exercises.values():
        right = (COURSE.root / exercise.file("solutions")).read_text("utf-8")
        wrong = min(
            (COURSE.root / "audit/submissions" / exercise.slug).glob("wrong*.py")
        ).read_text("utf-8")
        versions = {"failed": wrong, "passed": f"{right}# saved\n"}
        pytest = [sys.executable, "-m", "pytest", "-q", str(exercise.check_file)]
        for status, waited in _saves(folder, exercise, versions).items():
            (folder / exercise.file("exercises")).write_text(versions[status], "utf-8")
            timings[exercise.slug, status] = (
                waited,
                seconds(pytest, folder, int(status == "failed")),
            )
    for status in ("passed", "failed"):
        chosen = {slug: pair for (slug, kind), pair in timings.items() if kind == status}
        ours, theirs = (median(column) for column in zip(*chosen.values(), strict=True))
        speedups = {slug: cold / warm for slug, (warm, cold) in chosen.items()}
        worst = ", ".join(
            f"{slug} {speedups[slug]:.1f}x ({chosen[slug][0]:.2f} s)"
            for slug in sorted(speedups, key=speedups.__getitem__)[:3]
        )
        print(f"  {status}: medians {ours:.3f} s and {theirs:.3f} s for pytest")
        print(f"    median speed-up {median(speedups.values()):.1f}x; worst {worst}")


def _saves(folder: Path, exercise: Exercise, versions: dict[str, str]) -> dict[str, float]:
    verdict, waits = folder / f"{exercise.slug}.json", {}
    command = [*MLKATA, "watch", exercise.slug, "--json", str(verdict)]
    with psutil.Popen(
        command, cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL
    ) as process:
        _wait_for(verdict)
        for status, text in versions.items():
            # A learner takes longer to edit than watch takes to warm up.
            while process.cpu_percent(0.2) > 4:
                pass
            verdict.unlink()
            started = time.perf_counter()
            (folder / exercise.file("exercises")).write_text(text, "utf-8")
            _wait_for(verdict)
            waits[status] = time.perf_counter() - started
            if json.loads(verdict.read_bytes())["exercises"][0]["status"] != status:
                raise RuntimeError(f"{exercise.slug} should have {status}")
        process.communicate(b"q")
    return waits


def _wait_for(path: Path) -> None:
    while not path.exists():
        time.sleep(0.002)
