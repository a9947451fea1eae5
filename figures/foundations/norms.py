from typing import Any

import numpy as np

from mlkata.figure import BLUE, GREEN, GREY, ORANGE, Canvas, Slider, figure


@figure(
    caption="Left: the vectors whose norm is 1. Right: the size of the errors when one constant "
    "predicts five values (grey ticks), with a marker at each best constant. As the last value "
    "moves away, the median stays put, the mean follows slowly and the midrange follows fastest.",
    alt="A diamond inside a circle inside a square, beside three curves with marked minima.",
    slider=Slider("last value", [5, 8, 11, 14, 17, 20], start=14),
)
def draw(canvas: Canvas, code: Any, last: int) -> None:
    y = np.array([1.0, 2, 3, 4, last])
    angles = np.linspace(0, 2 * np.pi, 65)
    directions = np.column_stack([np.cos(angles), np.sin(angles)])
    constants = np.linspace(0, 20, 41)
    shapes, losses = canvas.subplots(1, 2, width_ratios=[2, 3])
    for norm, best, label, colour, dash, marker in [
        (code.l1_norm, code.best_l1_constant, "L1: median", BLUE, "-", "o"),
        (code.l2_norm, code.best_l2_constant, "L2: mean", ORANGE, "--", "s"),
        (code.linf_norm, code.best_linf_constant, "L∞: midrange", GREEN, ":", "^"),
    ]:
        outline = np.array([direction / norm(direction) for direction in directions])
        shapes.plot(*outline.T, dash, color=colour)
        losses.plot(constants, [norm(y - c) for c in constants], dash, color=colour)
        losses.plot(best(y), norm(y - best(y)), dash + marker, color=colour, label=label)
    losses.plot(y, np.ones(len(y)), "|", color=GREY, markersize=10)
    shapes.set(xlabel="first entry", ylabel="second entry", aspect="equal")
    losses.set(xlabel="constant c", ylabel="norm of y - c", xlim=(0, 20.5), ylim=(0, 45))
    losses.legend(loc="upper left")
