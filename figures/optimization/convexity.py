from typing import Any

import numpy as np

from mlkata.figure import BLUE, GREY, INK, ORANGE, Canvas, figure


def logistic_loss(w: np.ndarray) -> float:
    return float(np.logaddexp(0, -w[0]))


def squared_error(w: np.ndarray) -> float:
    return float((1 + np.exp(w[0])) ** -2)


@figure(
    caption="Two losses for a sigmoid whose target is 1, each with its chord from -6 to 0. The "
    "logistic loss stays below every chord. The squared error levels off on the left, and so rises "
    "above this one.",
    alt="Left: a falling convex curve just below a dashed chord, with a negative gap. Right: a "
    "falling S-shaped curve well above its chord, with a positive gap.",
)
def draw(canvas: Canvas, code: Any) -> None:
    a, b, grid = np.array([-6.0]), np.array([0.0]), np.linspace(-7, 4, 120)
    losses = {"logistic loss": logistic_loss, "squared error": squared_error}
    for axes, (name, f) in zip(canvas.subplots(1, 2), losses.items(), strict=True):
        gap, chord = code.chord_gap(f, a, b, 0.5), (f(a) + f(b)) / 2
        axes.plot(grid, [f(z) for z in grid[:, None]], color=BLUE)
        axes.plot([a[0], b[0]], [f(a), f(b)], "o--", color=GREY, markerfacecolor=INK, label="chord")
        axes.plot(
            [-3, -3], [chord, chord + gap], color=ORANGE, linewidth=3, label=f"gap {gap:+.2f}"
        )
        axes.set(xlabel="score z", ylabel=name)
        axes.legend(loc="upper right")
