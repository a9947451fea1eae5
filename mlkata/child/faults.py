"""Describes an exception from learner code, with the learner's frames only."""

import traceback
from itertools import groupby

from mlkata.child.messages import Fault, Frame, Source
from mlkata.child.modules import Blocked
from mlkata.child.rules import Refusal

MAX_FRAMES = 6
MAX_TEXT = 600


def describe(error: BaseException, sources: dict[str, Source], called: str | None) -> Fault:
    """`called` is the exercise function that was running, if any."""
    by_path = {source.path: source for source in sources.values()}
    stack = [
        (by_path[frame.f_code.co_filename], line, frame.f_code.co_name)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_code.co_filename in by_path
    ]
    name, text = type(error).__name__, _safe_text(error)
    if isinstance(error, SyntaxError) and error.filename in by_path:
        stack.append((by_path[error.filename], error.lineno or 1, "<module>"))
        text = _clipped(error.msg)
    # Runaway recursion repeats one frame a thousand times.
    frames = [_frame(*entry) for entry, _ in groupby(stack)][-MAX_FRAMES:]
    match error:
        case Blocked():
            return Fault("blocked", text, frames=frames)
        case Refusal():
            return Fault("refused", text, frames=frames)
        case NotImplementedError() if stack:
            for source, _, function in reversed(stack):
                if function in source.functions and function != called:
                    message = f"It needs {function} in {source.shown}, which is not written yet."
                    return Fault("blocked", message, frames=frames)
            return Fault("todo", "It still reaches raise NotImplementedError.", name, frames)
        case SystemExit():
            message = "Your code exits the program. Remove that call, and return a result instead."
        case MemoryError():
            message = f"Your code asks for more memory than the limit allows. {text}"
        case TypeError() if called and not stack:
            message = f"{name}: {text}. Keep the stub's parameters, in the stub's order."
        case _:
            message = f"{name}: {text}" if text else name
    return Fault("raised", message.strip(), name, frames)


def _frame(source: Source, line: int | None, function: str) -> Frame:
    line = line or 1
    code = "".join(source.text.split("\n")[line - 1 : line]).strip()
    return Frame(source.shown, line, function, _clipped(code))


def _safe_text(error: BaseException) -> str:
    try:
        return _clipped(str(error))
    except Exception:
        return ""


def _clipped(text: str) -> str:
    text = text if len(text) <= MAX_TEXT else text[:MAX_TEXT] + " ..."
    return text.encode(errors="replace").decode()
