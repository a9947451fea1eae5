"""Errors that are no verdict on anyone's code."""

from collections.abc import Iterable
from difflib import get_close_matches


class UsageError(Exception):
    """The command cannot run as given. Its message is shown without a traceback."""


class CourseError(Exception):
    """A check or an oracle is at fault, and the learner is not."""


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The known word that `word` is most likely a slip for."""
    known = list(known)
    word = word.casefold()
    matches = get_close_matches(word, known, n=1) or [name for name in known if word in name]
    return matches[0] if matches else None
