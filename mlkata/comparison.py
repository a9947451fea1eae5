"""Draws an exercise's figure from the learner's code, beside the one from the reference."""

import io
import textwrap
from types import ModuleType
from typing import Any

from matplotlib.figure import Figure

from mlkata.bridge.code import CodeFault
from mlkata.bridge.remote import RemoteCode
from mlkata.child.messages import Load
from mlkata.course import Course, Exercise
from mlkata.figure import RED, Canvas, Drawing, house_style
from mlkata.judge import suite
from mlkata.kit.calls import Attempt
from mlkata.kit.failure import Failure
from mlkata.reference import reference
from mlkata.text import printable

# A figure may use more data than a check does.
_PATIENCE = 4


def compare(course: Course, load: Load, drawing: Drawing, value: Any) -> tuple[bytes, str | None]:
    """The PNG, and what kept the learner's side from being drawn, if anything."""
    exercise = course.exercises[load.slug]
    sides = 1 + course.has_solution(exercise)
    width, height = drawing.size
    with house_style():
        whole = Figure((width * sides, height + 0.5), layout="constrained")
        yours, *expected = whole.subfigures(1, sides, squeeze=False, wspace=0.06).flat
        problem = _draw_learners(course, exercise, load, drawing, yours, value)
        if problem:
            yours.clear()
            note = textwrap.fill(problem, 60)
            yours.text(0.5, 0.5, note, ha="center", va="center", color=RED, parse_math=False)
        at = f" ({drawing.slider.label} = {value})" if drawing.slider else ""
        yours.suptitle(f"Yours{at}", fontweight="bold")
        for canvas in expected:
            drawing.on(canvas, reference(course, exercise), value)
            canvas.suptitle(f"Expected{at}", fontweight="bold")
        png = io.BytesIO()
        whole.savefig(png, format="png", dpi=110, facecolor="white")
    return png.getvalue(), problem


def _draw_learners(
    course: Course, exercise: Exercise, load: Load, drawing: Drawing, canvas: Canvas, value: Any
) -> str | None:
    functions = ModuleType(exercise.slug)
    vars(functions).update({f.name: f for f in suite.functions(course, exercise)})
    if load.sources[load.slug].missing:
        return f"{load.sources[load.slug].shown} does not exist."
    with RemoteCode(load) as code:
        code.patience = _PATIENCE
        try:
            code.load()
            with Attempt(code).active():
                drawing.on(canvas, functions, value)
        except CodeFault as error:
            return printable(f"The file cannot be imported. {error}")
        except Failure as failure:
            reason = failure.fault.message if failure.fault else failure.summary
            return printable(f"{failure.calls[-1].function}: {reason}")
        except Exception as error:
            return printable(f"Your results cannot be drawn ({type(error).__name__}: {error}).")
    return None
