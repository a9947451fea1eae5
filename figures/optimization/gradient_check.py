from typing import Any

import numpy as np

from mlkata.figure import BLUE, ORANGE, Canvas, figure


def f(w: np.ndarray) -> float:
    return float(np.exp(w[0]))


@figure(
    caption="The error in the slope of exp at 1. Coming from the right, the central difference "
    "gains two digits for each digit of h, and the one-sided difference gains one. On the left, "
    "rounding takes over and a smaller step is worse.",
    alt="Two V-shaped curves of error against step on logarithmic axes. The central one is lowest "
    "near h = 1e-5, and the one-sided one has a higher minimum near h = 1e-8.",
)
def draw(canvas: Canvas, code: Any) -> None:
    w, steps = np.ones(1), np.geomspace(1e-14, 1, 43)
    central = np.array([code.directional_derivative(f, w, np.ones(1), float(h)) for h in steps])
    forward = np.array([(f(w + h) - f(w)) / h for h in steps])
    axes = canvas.subplots()
    axes.loglog(steps, abs(forward - np.e), "s--", color=ORANGE, markersize=3, label="one-sided")
    axes.loglog(steps, abs(central - np.e), "o-", color=BLUE, markersize=3, label="central")
    axes.set(xlabel="step h", ylabel="error in the slope")
    axes.legend(loc="upper center")
