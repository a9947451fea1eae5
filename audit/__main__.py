"""python -m audit [MEASURE ...] [--only SLUG,SLUG] [--seeds N] [--jobs N]"""

import os
import sys
from argparse import ArgumentParser
from collections import Counter
from functools import partial
from importlib import import_module
from typing import Any

from mlkata import workers
from mlkata.course import Course, Exercise
from mlkata.threads import ONE_THREAD

MEASURES = {"mutants": "mutants", "right": "fresh", "wrong": "fresh", "shortcuts": "shortcuts"}


def measure(course: Course, name: str, seeds: range, exercise: Exercise) -> Any:
    # Mutants that loop for ever would take most of the time otherwise.
    os.environ["MLKATA_TIME_LIMIT"] = "3" if name == "mutants" else "15"
    return getattr(import_module(f"audit.{MEASURES[name]}"), name)(course, exercise, seeds)


def main() -> int:
    os.environ.update(ONE_THREAD)
    parser = ArgumentParser(prog="audit")
    parser.add_argument("measures", nargs="*", help=f"any of {', '.join(MEASURES)} (default: all)")
    parser.add_argument("--only", default="", help="exercises or parts, by commas")
    parser.add_argument("--seed", type=int, default=0, help="the first seed")
    parser.add_argument("--seeds", type=int, default=100, help="how many, for right solutions")
    parser.add_argument("--jobs", type=int, default=workers.cores())
    arguments = parser.parse_args()
    course = Course.find()
    exercises = course.select(arguments.only.replace(",", " ").split())
    seeds = range(arguments.seed, arguments.seed + arguments.seeds)
    totals, problems = Counter[str](), 0
    with workers.pool(arguments.jobs) as pool:
        for name in arguments.measures or MEASURES:
            tallies = pool.map(partial(measure, course, name, seeds), exercises)
            for exercise, tally in zip(exercises, tallies, strict=True):
                totals.update(tally.counts)
                problems += len(tally.problems)
                for problem in tally.problems:
                    print(f"{exercise.slug}: {problem}", flush=True)
    for name, count in totals.items():
        print(f"{count:7,} {name}")
    print(f"{problems:7,} problems")
    return int(problems > 0)


if __name__ == "__main__":
    sys.exit(main())
