from typing import Any

import numpy as np

from mlkata.figure import BLUE, GREY, INK, ORANGE, Canvas, Slider, figure

CURVATURES = np.array([1.0, 10.0])
START, STEPS = np.array([-4.0, 0.8]), 20


def bowl(w: np.ndarray) -> tuple[float, np.ndarray]:
    return float(CURVATURES @ w**2 / 2), CURVATURES * w


@figure(
    caption="Twenty steps on a bowl with L = 10. Up to a step of 1/L = 0.1 the path goes smoothly "
    "down. Longer steps zigzag across the valley, and past 2/L = 0.2 the zigzag grows. "
    "Backtracking does well without being told L.",
    alt="Left: a path over the elliptical contours of a narrow bowl. Right: the objective after "
    "each step on a logarithmic axis, for the fixed step and for backtracking.",
    slider=Slider("step", [0.02, 0.05, 0.1, 0.15, 0.18, 0.19, 0.2, 0.21], start=0.18),
)
def draw(canvas: Canvas, code: Any, step: float) -> None:
    counts = range(STEPS + 1)
    fixed = np.array([code.gradient_descent(bowl, START, step, t, 0.0) for t in counts])
    searched = np.array([code.minimize(bowl, START, t, 0.0) for t in counts])
    left, right = canvas.subplots(1, 2, width_ratios=[3, 2])
    grid = np.meshgrid(np.linspace(-4.5, 2, 50), np.linspace(-2, 2, 50))
    heights = np.tensordot(CURVATURES, np.square(grid), 1) / 2
    left.contour(*grid, heights, np.arange(1, 8) ** 2 / 2, colors=GREY, linewidths=0.6)
    left.plot(*fixed.T, "o-", color=BLUE, markersize=3, linewidth=1)
    left.plot(0, 0, "X", color=INK, markersize=8)
    left.set(xlabel="weight 1", ylabel="weight 2", xlim=(-4.5, 2), ylim=(-2, 2))
    right.semilogy([bowl(w)[0] for w in fixed], "o-", color=BLUE, markersize=3, label="fixed step")
    right.semilogy([bowl(w)[0] for w in searched], "--", color=ORANGE, label="backtracking")
    right.set(xlabel="steps", ylabel="objective", ylim=(1e-5, 1e3))
    right.legend(loc="lower left")
