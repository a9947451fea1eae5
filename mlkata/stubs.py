"""Keeps the stubs in a clone in step with the solutions: `python -m mlkata.stubs [--check]`."""

import ast
import sys

from mlkata.contract import stub
from mlkata.course import Course, Exercise
from mlkata.errors import UsageError
from mlkata.files import back_up, state_folder, write_atomically
from mlkata.submission import shown_path


def main(only_check: bool) -> int:
    course, problems = Course.find(), []
    for exercise in course.exercises.values():
        path, text = course.root / exercise.file("exercises"), stub(course, exercise)
        present = path.read_text("utf-8-sig", "replace") if path.exists() else None
        if present == text:
            continue
        if present is not None and _is_begun(exercise, present):
            problems.append(
                f"{shown_path(path)} holds work. To replace it: nox -s reset -- {exercise.slug}"
            )
        elif only_check:
            problems.append(f"{shown_path(path)} is out of date. To write it: nox -s stubs")
        else:
            if present is not None:
                copy = back_up(path, state_folder(course) / "backups")
                print(f"The old {shown_path(path)} is saved as {shown_path(copy)}")
            write_atomically(path, text.encode())
    for problem in problems:
        print(problem)
    return int(bool(problems))


def _is_begun(exercise: Exercise, text: str) -> bool:
    try:
        tree = ast.parse(text)
    except (SyntaxError, ValueError):
        return True
    return any(
        list(map(ast.unparse, node.body[1:])) != ["raise NotImplementedError"]
        for node in tree.body
        if isinstance(node, ast.FunctionDef) and node.name in exercise.functions
    )


if __name__ == "__main__":
    try:
        sys.exit(main("--check" in sys.argv))
    except UsageError as error:
        sys.exit(str(error))
