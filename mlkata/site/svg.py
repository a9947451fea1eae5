"""Draws an exercise's figure from its reference solution, as inline SVG that follows the theme."""

import html
import io
import re
from importlib.metadata import version
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.figure import Figure

import mlkata.figure
from mlkata.cache import digest
from mlkata.course import Course, Exercise
from mlkata.errors import CourseError
from mlkata.figure import INK, Drawing, drawing_of, house_style
from mlkata.files import state_folder, write_atomically
from mlkata.reference import reference, reference_sources


def figure_html(course: Course, exercise: Exercise) -> str:
    """Drawn again only when the figure, the solution or the way of drawing has changed."""
    files = [course.root / exercise.file("figures"), Path(mlkata.figure.__file__), Path(__file__)]
    solutions = [source.text for source in reference_sources(course, exercise).sources.values()]
    key = digest(repr([[f.read_bytes() for f in files], solutions, version("matplotlib")]).encode())
    cached = state_folder(course) / "figures" / f"{exercise.slug}-{key[:16]}.html"
    if not cached.exists():
        for stale in cached.parent.glob(f"{exercise.slug}-*"):
            stale.unlink()
        write_atomically(cached, _draw(course, exercise).encode())
    return cached.read_text("utf-8")


def _draw(course: Course, exercise: Exercise) -> str:
    drawing, code = drawing_of(course, exercise), reference(course, exercise)
    slider, control, frames = drawing.slider, "", ""
    for number, value in enumerate(slider.values if slider else [None]):
        hidden = " hidden" if slider and value != slider.start else ""
        svg = _svg(drawing, code, value, f"{exercise.slug}-{number}")
        frames += f'<div class="frame" data-value="{html.escape(str(value))}"{hidden}>{svg}</div>'
    if slider:
        control = (
            f'<label class="slider" hidden><span>{html.escape(slider.label)} = '
            f"<output>{html.escape(str(slider.start))}</output></span>"
            f'<input type="range" min="0" max="{len(slider.values) - 1}" '
            f'value="{list(slider.values).index(slider.start)}"></label>'
        )
    return (
        f'<figure class="drawing"><div role="img" aria-label="{html.escape(drawing.alt)}" '
        f"data-search-exclude>{frames}</div>{control}"
        f"<figcaption>{html.escape(drawing.caption)}</figcaption></figure>"
    )


def _svg(drawing: Drawing, code: Any, value: Any, salt: str) -> str:
    output = io.StringIO()
    # The salt keeps the ids of clip paths apart when several frames share a page.
    with house_style(), matplotlib.rc_context({"svg.hashsalt": salt}):
        canvas = Figure(drawing.size, layout="constrained")
        drawing.on(canvas, code, value)
        _require_labels(canvas, salt)
        canvas.savefig(output, format="svg", transparent=True, dpi=130)
    svg = output.getvalue()
    svg = svg[svg.index("<svg") :]
    svg = re.sub(r"<metadata>.*?</metadata>|<style.*?</style>|<!--.*?-->", "", svg, flags=re.DOTALL)
    svg = re.sub(r'<g id="[^"]*"', "<g", svg)
    # A hundredth of a point is finer than any screen shows.
    svg = re.sub(r' (?:d|x|y)="[^"]*"', lambda found: re.sub(r"(\.\d\d)\d+", r"\1", found[0]), svg)
    return re.sub(r"\s*\n\s*", " ", svg).replace(INK, "currentColor")


def _require_labels(canvas: Figure, name: str) -> None:
    for axes in canvas.axes:
        for axis in (axes.xaxis, axes.yaxis):
            is_numbered = axes.axison and axis.get_visible() and axis.get_ticklabels()
            if is_numbered and not axis.get_label_text():
                raise CourseError(f"an axis of the figure {name} has no label")
