"""mlkata handout"""

from argparse import Namespace
from copy import deepcopy

from mlkata.commands.common import collect
from mlkata.course import Course, Exercise
from mlkata.errors import UsageError, nearest
from mlkata.files import write_atomically
from mlkata.grading import handout
from mlkata.grading.batch import random_seed
from mlkata.reports.terminal import Terminal
from mlkata.reports.wording import count
from mlkata.submission import Submission


def run(arguments: Namespace) -> int:
    course, folder = Course.find(arguments.course), arguments.folder
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise UsageError(
            f"{folder} is not empty, and may hold an assignment's seed. Name a new folder."
        )
    exercises = deepcopy(course.select(arguments.only))
    for setting in arguments.points:
        _set_points(exercises, setting)
    seed = random_seed() if arguments.seed is None else arguments.seed
    terminal = Terminal(course)
    _try_references(terminal, course, exercises, seed)
    grader = handout.autograder(course, exercises, seed)
    trees = {"student": handout.student_repository(course, exercises), "autograder": grader}
    files = {f"{top}/{name}": data for top, tree in trees.items() for name, data in tree.items()}
    try:
        for name, data in (files | {"gradescope.zip": handout.zipped(grader)}).items():
            write_atomically(folder / name, data)
    except OSError as error:
        raise UsageError(f"Cannot write {error.filename}: {error.strerror}.") from None
    total = sum(sum(exercise.points.values()) for exercise in exercises)
    terminal.prose(
        f"Made an assignment of {count(len(exercises), 'exercise')}, worth {total} points.",
        style="bold",
    )
    terminal.prose(f"{folder / 'student'}: give this to students.", 2)
    terminal.prose(f"{folder / 'autograder'}: keep it private, and grade with it as --course.", 2)
    terminal.prose(f"{folder / 'gradescope.zip'}: the same autograder, for Gradescope.", 2)
    return 0


def _try_references(
    terminal: Terminal, course: Course, exercises: list[Exercise], seed: int
) -> None:
    """An edited check that rejects the reference would cost the whole class its points."""
    solved = [exercise for exercise in exercises if course.has_solution(exercise)]
    references = Submission(course, course.root / "solutions")
    for result in collect(terminal, references, solved, seed, use_cache=False).exercises:
        if result.status != "passed":
            terminal.exercise(result)
            raise UsageError(
                f"The reference for {result.slug} fails on seed {seed}. Mend it or its checks."
            )


def _set_points(exercises: list[Exercise], setting: str) -> None:
    """Apply `ridge.fit_ridge=6`, or `ridge=10`, which is shared out among the functions."""
    name, _, number = setting.partition("=")
    targets = {e.slug: (e, e.functions) for e in exercises}
    targets |= {
        f"{e.slug}.{function}": (e, [function]) for e in exercises for function in e.functions
    }
    if name not in targets:
        guess = nearest(name, targets)
        raise UsageError(
            f"{name} is not in this assignment.{f' Did you mean {guess}?' * bool(guess)}"
        )
    exercise, functions = targets[name]
    if not number.isdecimal() or int(number) % 2 or int(number) < 2 * len(functions):
        raise UsageError(
            f"{setting}: give an even number, at least {2 * len(functions)}, "
            "so that each function's half marks are whole."
        )
    weights = {function: exercise.points[function] or 1 for function in functions}
    shares = dict.fromkeys(functions, 2)
    while sum(shares.values()) < int(number):
        shares[min(shares, key=lambda function: shares[function] / weights[function])] += 2
    exercise.points |= shares
