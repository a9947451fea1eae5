"""Keeps the stubs in a clone in step with the solutions: `python -m mlkata.stubs [--check]`."""

import re
import sys

from mlkata.contract import stub
from mlkata.course import Course
from mlkata.files import back_up, state_folder, write_atomically


def main(only_check: bool) -> int:
    course = Course.find()
    stale = []
    for exercise in course.exercises.values():
        path, text = course.root / exercise.file("exercises"), stub(course, exercise)
        present = path.read_text("utf-8", "replace") if path.exists() else None
        if present == text:
            continue
        # Each function that is begun has one such line fewer than its stub.
        is_begun = present is not None and present.count("raise NotImplementedError") < len(
            set(re.findall(r"^def (\w+)", present, re.MULTILINE)) & set(exercise.functions)
        )
        if only_check or is_begun:
            stale.append(exercise.file("exercises").as_posix())
        else:
            if present is not None:
                back_up(path, state_folder(course) / "backups")
            write_atomically(path, text.encode())
    for name in stale:
        print(f"{name} is not the stub that its solution gives.")
    return int(bool(stale))


if __name__ == "__main__":
    sys.exit(main("--check" in sys.argv))
