"""How an exercise's figure is declared and styled. The site and `plot` both draw through this."""

import runpy
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any

import matplotlib
from cycler import cycler
from matplotlib.figure import FigureBase

from mlkata.course import Course, Exercise

#: What a figure is drawn on. Call `canvas.subplots(...)`.
Canvas = FigureBase

# Okabe and Ito's colours, which stay distinct for colour-blind readers, on white and on black.
BLUE, ORANGE, GREEN, RED, PURPLE, SKY = COLOURS = (
    "#1f83c4",
    "#e69f00",
    "#009e73",
    "#d55e00",
    "#cc79a7",
    "#56b4e9",
)
GREY = "#8a8a8a"
#: The colour of text. The site replaces it with the theme's own.
INK = "#222223"
MARKERS = "os^Dvp"

_STYLE: Any = {
    **dict.fromkeys(
        ["text.color", "axes.edgecolor", "axes.labelcolor", "xtick.color", "ytick.color"], INK
    ),
    "axes.prop_cycle": cycler(color=COLOURS),
    "axes.facecolor": "none",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": "medium",
    "font.size": 11,
    "image.cmap": "cividis",
    "legend.frameon": False,
    "legend.fontsize": "small",
    "lines.markersize": 5,
    "svg.fonttype": "none",
}


@dataclass(frozen=True)
class Slider:
    """One frame is drawn for each value. `start` is the value shown first, and by `plot`."""

    label: str
    values: Sequence[Any]
    start: Any


@dataclass(frozen=True)
class Drawing:
    draw: Callable[..., None]
    caption: str
    alt: str
    slider: Slider | None
    size: tuple[float, float]

    def on(self, canvas: Canvas, code: Any, value: Any = None) -> None:
        """`code` has the exercise's functions as attributes: the reference's or the learner's."""
        if self.slider:
            self.draw(canvas, code, self.slider.start if value is None else value)
        else:
            self.draw(canvas, code)


def figure(
    caption: str, alt: str, slider: Slider | None = None, size: tuple[float, float] = (6.6, 3.3)
) -> Callable[[Callable[..., None]], Drawing]:
    """The caption says what to see, and `alt` what is there, for someone who cannot see it."""
    return lambda draw: Drawing(draw, caption, alt, slider, size)


def drawing_of(course: Course, exercise: Exercise) -> Drawing:
    drawing: Drawing = runpy.run_path(str(course.root / exercise.file("figures")))["draw"]
    return drawing


def house_style() -> AbstractContextManager[None]:
    return matplotlib.rc_context(_STYLE)
