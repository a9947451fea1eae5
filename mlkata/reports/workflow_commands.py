"""Lines that the GitHub Actions runner obeys when it finds them in a job's log."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager

_token = secrets.token_hex(16)


def in_actions() -> bool:
    return os.environ.get("GITHUB_ACTIONS") == "true"


@contextmanager
def switched(on: bool) -> Iterator[None]:
    """Commands are off while mlkata prints, since a failure quotes what the learner's code said."""
    stop, resume = f"::stop-commands::{_token}", f"::{_token}::"
    if in_actions():
        print(resume if on else stop, flush=True)
    try:
        yield
    finally:
        if in_actions():
            print(stop if on else resume, flush=True)


def annotation(level: str, message: str, **properties: object) -> str:
    fields = [
        f"{name}={_escaped(str(value)).replace(':', '%3A').replace(',', '%2C')}"
        for name, value in properties.items()
    ]
    return f"::{level} {','.join(fields)}::{_escaped(message)}"


def _escaped(text: str) -> str:
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")
