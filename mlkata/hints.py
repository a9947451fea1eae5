"""Reads an exercise's three hints from its page."""

import re

from mlkata.course import Course, Exercise

_HINT = re.compile(r'^\?\?\? tip "(Hint \d.*)"\n((?:(?:    .*)?\n)+)', re.MULTILINE)
_ITEM = re.compile(r"^    - `(\w+)`: (.*(?:\n      .*)*)", re.MULTILINE)


def hints(course: Course, exercise: Exercise) -> dict[str, dict[str, str]]:
    """For each hint's title, from nudge to outline, its text for each function."""
    page = (course.root / exercise.page).read_text("utf-8")
    return {
        title: {function: " ".join(text.split()) for function, text in _ITEM.findall(body)}
        for title, body in _HINT.findall(page)
    }
