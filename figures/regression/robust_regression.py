from typing import Any

import numpy as np

from mlkata.figure import BLUE, GREEN, GREY, INK, ORANGE, PURPLE, Canvas, Slider, figure


@figure(
    caption="Left: four losses, with delta = 1. Right: raise one target. The least-squares line "
    "follows it without limit, while the Huber and absolute-error lines soon stop moving.",
    alt="Left: a parabola, a V, a rounded V and a curve that flattens out. Right: twelve points "
    "near a line and one above it, with three fitted lines. One tilts towards the outlier.",
    slider=Slider("added to one target", [0, 2, 5, 10, 15, 20, 25], start=20),
)
def draw(canvas: Canvas, code: Any, jump: float) -> None:
    left, right = canvas.subplots(1, 2)
    r, one, zero = np.linspace(-4, 4, 41), np.ones((1, 1)), np.zeros(1)
    points = r[:, None]
    left.plot(r, r**2 / 2, color=GREY, linestyle=":", label="squared")
    absolute = [code.l1_objective(w, one, zero)[0] for w in points]
    left.plot(r, absolute, color=BLUE, label="absolute")
    huber = [code.huber_objective(w, one, zero, 1.0)[0] for w in points]
    left.plot(r, huber, color=ORANGE, linestyle="--", label="Huber")
    cauchy = [code.cauchy_objective(w, one, zero, 1.0)[0] for w in points]
    left.plot(r, cauchy, color=GREEN, linestyle="-.", label="Cauchy")
    left.set(xlabel="residual", ylabel="loss", ylim=(0, 6))
    left.legend(loc="upper center")

    x = np.arange(13.0)
    X = np.column_stack([np.ones(13), x])
    y = x / 2 + np.random.default_rng(0).normal(0, 0.6, 13) + jump * (x == 11)
    right.plot(x, y, "o", color=INK, markersize=3)
    right.plot(x[11], y[11], "D", color=PURPLE)
    right.plot(x, X @ np.linalg.lstsq(X, y)[0], color=GREY, linestyle=":")
    right.plot(x, X @ code.fit_l1(X, y), color=BLUE)
    right.plot(x, X @ code.fit_huber(X, y, 1.0), color=ORANGE, linestyle="--")
    right.set(xlabel="x", ylabel="y", ylim=(-3, 32))
