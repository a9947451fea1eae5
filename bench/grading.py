"""Grading a class, beside gradescope-utils and otter-grader."""

import csv
import os
import random
import shutil
import sys
import venv
from pathlib import Path

from bench.timing import COURSE, MLKATA, Command, core_seconds, seconds, seconds_and_megabytes

SLUGS = ["logistic", "ridge", "kmeans"]
ALTERNATIVES = Path(__file__).parent / "alternatives"
# otter takes several seconds a submission, and its time does not depend on the class's size.
OTTER_SAMPLE = 5


def grading(folder: Path) -> None:
    students = _make_class(folder / "class", 100)
    ours = core_seconds([_grade_class(folder / "class", folder / "out")], folder) / len(students)
    with (folder / "out/gradebook.csv").open(encoding="utf-8") as file:
        perfect = sum(row["score"] == row["max_score"] for row in csv.DictReader(file))
    print(
        f"  mlkata: {ours:.2f} core-seconds a submission; {perfect} of 100 are all right",
        flush=True,
    )

    unittests: list[Command] = [
        [sys.executable, ALTERNATIVES / "gradescope/run_tests.py", student] for student in students
    ]
    theirs = core_seconds(unittests, folder) / len(students)
    print(
        f"  gradescope-utils: {theirs:.2f}, so mlkata grades {theirs / ours:.1f}x as many",
        flush=True,
    )

    otter = [_otter_python(folder / "otter"), "-m", "otter"]
    shutil.copytree(ALTERNATIVES / "otter", folder / "tests")
    seconds([*otter, "generate", "-t", "tests"], folder)
    runs = [
        [*otter, "run", "--no-logo", "-o", str(student), str(_one_file(student))]
        for student in students[:OTTER_SAMPLE]
    ]
    theirs = core_seconds(runs, folder) / len(runs)
    print(f"  otter-grader: {theirs:.2f}, so mlkata grades {theirs / ours:.1f}x as many")


def scale(folder: Path) -> None:
    for size in (100, 1000):
        _make_class(folder / f"class{size}", size)
        command = _grade_class(folder / f"class{size}", folder / f"out{size}")
        took, megabytes = seconds_and_megabytes(command, folder)
        print(
            f"  {size} submissions: {took:.0f} s, {took / size:.3f} s each, {megabytes:.0f} MB",
            flush=True,
        )


def _grade_class(source: Path, out: Path) -> Command:
    return [*MLKATA, "grade-class", source, "--out", out, "--only", ",".join(SLUGS), "--seed", "1"]


def _make_class(folder: Path, size: int) -> list[Path]:
    """Each file is a right solution, in which one time in four a function is wrong."""
    rng, students = random.Random(0), [folder / f"student{number}" for number in range(size)]
    for student in students:
        student.mkdir(parents=True)
        (student / "knn.py").write_bytes((COURSE.root / "solutions/supervised/knn.py").read_bytes())
        for slug in SLUGS:
            written = COURSE.root / "audit/submissions" / slug
            paths = [
                rng.choice(
                    [
                        COURSE.root / COURSE.exercises[slug].file("solutions"),
                        *sorted(written.glob("right*.py")),
                    ]
                )
            ]
            paths += [rng.choice(sorted(written.glob("wrong*.py")))] * (rng.random() < 0.25)
            text = "\n".join(path.read_text("utf-8") for path in paths).replace(
                "..supervised.knn", "knn"
            )
            (student / f"{slug}.py").write_text(f"{text}# {student.name}\n", "utf-8")
    return students


def _otter_python(folder: Path) -> str:
    """An environment apart, since otter brings pandas, which slows scikit-learn's import."""
    venv.create(folder, with_pip=True)
    python = str(folder / "bin" / "python")
    seconds([python, "-m", "pip", "install", "otter-grader", "ipykernel", "scikit-learn"], folder)
    # Its kernel is started as plain `python`.
    os.environ["PATH"] = f"{folder / 'bin'}{os.pathsep}{os.environ['PATH']}"
    return python


def _one_file(student: Path) -> Path:
    """otter takes a single file."""
    texts = [(student / f"{slug}.py").read_text("utf-8") for slug in ["knn", *SLUGS]]
    path = student / "homework.py"
    path.write_text("\n".join(texts).replace("from knn import squared_distances", ""), "utf-8")
    return path
