from typing import Any

import numpy as np

from mlkata.figure import BLUE, GREY, ORANGE, Canvas, Slider, figure


@figure(
    caption="Least squares on x itself can only draw a line. On bins of x it draws steps, each at "
    "the mean of its own rows. Few bins miss the shape, and many follow the noise.",
    alt="Noisy points along a wave, with a straight line through them and a staircase that "
    "follows the wave.",
    slider=Slider("bins", (2, 4, 8, 15, 30), start=8),
)
def draw(canvas: Canvas, code: Any, bins: int) -> None:
    x, grid = np.linspace(0, 10, 60), np.linspace(0, 10, 400)
    y = np.sin(x) + 0.3 * np.random.default_rng(0).standard_normal(60)
    edges = np.linspace(0, 10, bins + 1)[1:-1]
    w = np.linalg.lstsq(np.asarray(code.bin_features(x, edges), dtype=float), y)[0]
    axes = canvas.subplots()
    axes.plot(x, y, ".", color=GREY)
    axes.plot(grid, np.polyval(np.polyfit(x, y, 1), grid), "--", color=ORANGE, label="on x")
    axes.plot(grid, code.bin_features(grid, edges) @ w, color=BLUE, label="on bins of x")
    axes.set(xlabel="x", ylabel="y", ylim=(-2, 2))
    axes.legend(loc="lower left")
