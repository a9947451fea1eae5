"""What learner code may import and call."""

import builtins
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any, NoReturn

from mlkata.child.messages import Source


class Refusal(BaseException):
    """Learner code broke a rule. Not an Exception, so that `except Exception` cannot hide it."""


def import_library(source: Source, name: str, fromlist: Any) -> Any:
    """What `__import__` gives for a module that is not an exercise."""
    top = name.partition(".")[0]
    if top not in {*sys.stdlib_module_names, "numpy"} and not (top == "scipy" and source.allow):
        raise Refusal(refused_import(name, source.allow))
    module = builtins.__import__(name, fromlist=fromlist)
    return _guard(module, module.__name__, source)


def refused_import(name: str, allow: list[str]) -> str:
    top = name.partition(".")[0]
    reasons = {
        "sklearn": "Importing scikit-learn is not allowed: it is what your code is compared with.",
        "solutions": "Importing the solutions is not allowed: the point is to write your own.",
    }
    return f"{reasons.get(top, f'{name} cannot be imported in this exercise.')} {_permitted(allow)}"


def refuse_input(*_: Any) -> NoReturn:
    raise Refusal(
        "Your code calls input(), but nobody types while the checks run. "
        'Use the arguments, and put experiments under if __name__ == "__main__":'
    )


def _permitted(allow: list[str]) -> str:
    extras = "".join(f", {name}" for name in allow)
    return f"You may use NumPy, the standard library{extras} and your own earlier exercises."


def _guard(value: Any, name: str, source: Source) -> Any:
    """`value`, found under a dotted name, with whatever the exercise rules out taken away."""
    if name in source.ban:
        return _stand_in(f"{name} is not allowed here: it is the very thing that you are writing.")
    unlisted = name.partition(".")[0] == "scipy" and not any(
        f"{name}.".startswith(f"{allowed}.") for allowed in source.allow
    )
    if isinstance(value, ModuleType):
        holds_ban = any(banned.startswith(f"{name}.") for banned in source.ban)
        return _view(value, name, source) if unlisted or holds_ban else value
    if unlisted and callable(value):
        return _stand_in(f"{name} is not allowed in this exercise. {_permitted(source.allow)}")
    return value


def _view(module: ModuleType, name: str, source: Source) -> ModuleType:
    view = ModuleType(name)

    def lookup(attribute: str) -> Any:
        value = _guard(getattr(module, attribute), f"{name}.{attribute}", source)
        setattr(view, attribute, value)
        return value

    view.__dict__["__getattr__"] = lookup
    return view


def _stand_in(message: str) -> Callable[..., NoReturn]:
    """Refuses when called and not when imported, so only the function that uses it fails."""

    def refuse(*_: Any, **__: Any) -> NoReturn:
        raise Refusal(message)

    return refuse
