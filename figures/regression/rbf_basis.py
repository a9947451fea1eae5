from typing import Any

import numpy as np

from mlkata.figure import BLUE, GREY, INK, Canvas, Slider, figure


@figure(
    caption="The fit is the sum of one bump for each of 14 examples, with lam = 0.05. Narrow bumps "
    "reach the points and fall to 0 between them. Wide ones cannot follow the curve.",
    alt="Fourteen points on a wave, thin bell curves above and below zero, and their sum as a "
    "thick line.",
    slider=Slider("sigma", [0.05, 0.1, 0.2, 0.4, 0.8, 1.5, 3, 6], start=0.8),
)
def draw(canvas: Canvas, code: Any, sigma: float) -> None:
    rng = np.random.default_rng(1)
    x = (np.linspace(0, 10, 14) + rng.uniform(-0.25, 0.25, 14)).round(1)
    X, y = x[:, None], np.sin(x) + rng.normal(0, 0.15, 14)
    grid = np.linspace(-2, 12, 281)[:, None]
    w = np.asarray(code.fit_rbf(X, y, float(sigma), 0.05))
    axes = canvas.subplots()
    bumps = axes.plot(grid, code.rbf_features(grid, X, float(sigma)) * w, color=GREY, linewidth=0.7)
    bumps[0].set_label("weighted bumps")
    axes.plot(grid, code.predict_rbf(X, w, grid, float(sigma)), color=BLUE, lw=2, label="their sum")
    axes.plot(x, y, "o", color=INK, markersize=4)
    axes.set(xlabel="x", ylabel="y", ylim=(-1.6, 1.8))
    axes.legend(loc="upper center", ncols=2)
