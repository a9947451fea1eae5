"""Turns a failure into the paragraphs that a learner reads."""

import textwrap
from typing import Any

import numpy as np

from mlkata.child.messages import Fault, Frame
from mlkata.judge.diagnose import Diagnosis
from mlkata.judge.pasteable import Writer
from mlkata.kit.failure import Failure, Made
from mlkata.result import Paragraph
from mlkata.text import mid_sentence, printable

_MAX_CALLS = 3
_MAX_PRINTED_LINES = 12
_MAX_ROW_TEXT = 1200
_FULL_ARRAY = 40


def explain(failure: Failure, diagnosis: Diagnosis | None) -> tuple[list[Paragraph], bool]:
    """The paragraphs, and whether pasting the calls in them reproduces the failure."""
    calls = _worth_showing(failure.calls)
    writer = Writer()
    code = [writer.call(made) for made in calls]
    code += [textwrap.indent(row, "  ") for row in _rows(failure)]
    paragraphs = [
        Paragraph("code", "\n\n".join(writer.definitions.values())),
        Paragraph("code", "\n".join(code)),
    ]
    if failure.fault:
        paragraphs += explain_fault(failure.fault)
    else:
        paragraphs.append(Paragraph("prose", failure.summary[:_MAX_ROW_TEXT]))
        paragraphs += _printed(calls[-1].printed if calls else "")
    if diagnosis:
        paragraphs.append(Paragraph("advice", f"Likely mistake: {mid_sentence(diagnosis.advice)}"))
    return _cleaned(paragraphs), writer.complete


def explain_fault(fault: Fault) -> list[Paragraph]:
    # The child limits all of this too, but its word cannot be taken for it.
    traceback = Paragraph("code", "\n".join(map(_frame, fault.frames[-8:]))[:4000])
    return _cleaned([traceback, Paragraph("prose", fault.message[:1000]), *_printed(fault.printed)])


def _frame(frame: Frame) -> str:
    inside = "" if frame.function == "<module>" else f", in {frame.function}"
    return f"{frame.path}:{frame.line}{inside}\n  {frame.code}"


def _worth_showing(calls: list[Made]) -> list[Made]:
    # A call of `predict` repeats the call that made it.
    extended = {id(made.arguments) for made in calls if made.then}
    calls = [made for made in calls if made.then or id(made.arguments) not in extended]
    if len(calls) > _MAX_CALLS:
        return calls[-1:]
    return list({Writer().call(made): made for made in calls}.values())


def _printed(text: str) -> list[Paragraph]:
    lines = text[:2000].strip("\n").splitlines()
    if len(lines) > _MAX_PRINTED_LINES:
        lines = [*lines[: _MAX_PRINTED_LINES - 2], "...", lines[-1]]
    return [
        Paragraph("code", "\n".join(["Your code printed:", *(f"  {line[:200]}" for line in lines)]))
    ] * bool(lines)


def _rows(failure: Failure) -> list[str]:
    rows = dict(failure.rows)
    if failure.compared and len(rows) == 2:
        rows = _worst_entry(rows)
    shown = {label: _number(value, 6) for label, value in rows.items()}
    if len(set(shown.values())) < len(shown):
        shown = {label: _number(value, 12) for label, value in rows.items()}
    width = max(map(len, shown), default=0) + 3
    return [
        label.ljust(width) + text[:_MAX_ROW_TEXT].replace("\n", "\n" + " " * width)
        for label, text in shown.items()
    ]


def _worst_entry(rows: dict[str, Any]) -> dict[str, Any]:
    """Of two large arrays, only the entry at which they differ most."""
    got, want = (np.asarray(value) for value in rows.values())
    if got.shape != want.shape or got.size <= _FULL_ARRAY or got.dtype.kind not in "biuf":
        return rows
    with np.errstate(all="ignore"):
        where = np.unravel_index(np.argmax(np.abs(got - want.astype(float))), got.shape)
    return {
        f"{label}, at {list(map(int, where))}": np.asarray(value)[where]
        for label, value in rows.items()
    }


def _number(value: Any, digits: int) -> str:
    match value:
        case np.ndarray() if value.ndim:
            return np.array2string(
                value,
                max_line_width=68,
                threshold=_FULL_ARRAY,
                separator=", ",
                formatter={"float_kind": lambda number: _number(number, digits), "int": str},
            )
        case np.ndarray() | np.generic():
            return _number(value.item(), digits)
        case float():
            text = f"{value + 0.0:.{digits}g}"
            return text + "." * text.lstrip("-").isdigit()
        case list() | tuple():
            items = ", ".join(_number(item, digits) for item in value[:_FULL_ARRAY]) + ", ..." * (
                len(value) > _FULL_ARRAY
            )
            return f"[{items}]" if isinstance(value, list) else f"({items})"
        case dict():
            return (
                "{"
                + ", ".join(f"{key!r}: {_number(item, digits)}" for key, item in value.items())
                + "}"
            )
    return str(value)


def _cleaned(paragraphs: list[Paragraph]) -> list[Paragraph]:
    return [Paragraph(p.kind, printable(p.text)) for p in paragraphs if p.text]
