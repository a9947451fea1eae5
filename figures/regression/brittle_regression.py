from typing import Any

import numpy as np

from mlkata.figure import BLUE, GREY, INK, ORANGE, Canvas, Slider, figure


@figure(
    caption="Left: the brittle line is the middle of the narrowest band, measured vertically, that "
    "holds every point. Right: the worst error as that line is raised or lowered. As beta grows, "
    "the smooth objective closes in on it from above, and the smooth fit nears the exact one.",
    alt="Left: points near a line and one far above, a least-squares line, and a higher line in a "
    "band that touches three points. Right: a V with a smooth curve above it.",
    slider=Slider("beta", [0.25, 0.5, 1, 2, 4, 8, 16], start=1),
)
def draw(canvas: Canvas, code: Any, beta: float) -> None:
    x = np.arange(13.0)
    X = np.column_stack([np.ones(13), x])
    y = x / 2 + np.random.default_rng(0).normal(0, 0.4, 13) + 6 * (x == 7)
    w = np.asarray(code.fit_linf(X, y))
    worst = np.abs(X @ w - y).max()
    left, right = canvas.subplots(1, 2)
    left.fill_between(x, X @ w - worst, X @ w + worst, color=BLUE, alpha=0.15, linewidth=0)
    left.plot(x, y, "o", color=INK, markersize=3)
    left.plot(x, X @ w, color=BLUE, label="exact")
    smooth = X @ code.fit_smooth_linf(X, y, float(beta))
    left.plot(x, smooth, color=ORANGE, linestyle="--", label="smooth")
    left.plot(x, X @ np.linalg.lstsq(X, y)[0], color=GREY, linestyle=":", label="least squares")
    left.set(xlabel="x", ylabel="y", ylim=(-2, 15))
    left.legend(loc="upper left")

    shifts = np.linspace(-4, 4, 41)
    moved = w + np.outer(shifts, [1, 0])
    right.plot(shifts, np.abs(moved @ X.T - y).max(axis=1), color=BLUE)
    values = [code.smooth_linf_objective(each, X, y, float(beta))[0] for each in moved]
    right.plot(shifts, values, color=ORANGE, linestyle="--")
    right.set(xlabel="change in the intercept", ylabel="objective", ylim=(0, 19))
