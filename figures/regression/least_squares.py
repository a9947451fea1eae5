from typing import Any

import numpy as np

from mlkata.figure import BLUE, GREY, INK, ORANGE, Canvas, figure


@figure(
    caption="Left: the fitted line, with its residuals drawn vertically. They sum to zero. Right: "
    "the objective over all possible lines is a bowl, and the fit is its lowest point.",
    alt="Left: twelve points, each joined to a rising line by a vertical segment. Right: nested "
    "ellipses over intercept and slope, with a cross at their centre.",
)
def draw(canvas: Canvas, code: Any) -> None:
    x = np.linspace(-1, 3, 12)
    y = 1 + 0.8 * x + 0.6 * np.random.default_rng(3).standard_normal(12).clip(-1.5, 1.5)
    X = np.asarray(code.add_bias(x[:, None]))
    w = np.asarray(code.fit_least_squares(X, y))
    left, right = canvas.subplots(1, 2)
    left.vlines(x, y, X @ w, color=ORANGE, label="residuals")
    left.plot(x, X @ w, color=BLUE, label="fit")
    left.plot(x, y, "o", color=INK)
    left.set(xlabel="x", ylabel="y")
    left.legend(loc="upper left")
    intercepts, slopes = np.linspace(-1, 3, 31), np.linspace(-0.5, 2, 31)
    values = [
        [
            code.least_squares_objective(np.array([intercept, slope]), X, y)[0]
            for intercept in intercepts
        ]
        for slope in slopes
    ]
    levels = np.min(values) + np.arange(1, 8) ** 2
    right.contour(intercepts, slopes, values, levels, colors=GREY, linewidths=1)
    right.plot(*w, "X", color=BLUE, markersize=10)
    right.set(xlabel="intercept", ylabel="slope")
