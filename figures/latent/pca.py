from typing import Any

import numpy as np
from sklearn.datasets import load_digits

from mlkata.figure import BLUE, GREY, ORANGE, Canvas, figure


@figure(
    caption="Left: the first direction is the line that makes the grey errors smallest. They are "
    "perpendicular to it, not vertical as in regression. Right: for images of digits with 64 "
    "pixels, about 20 directions leave only a tenth of the variance.",
    alt="Left: a slanted cloud of points, each joined to its projection on a line. Right: variance "
    "remaining against k, falling steeply and then levelling off.",
)
def draw(canvas: Canvas, code: Any) -> None:
    X = np.random.default_rng(2).standard_normal((25, 2)) @ [[1.5, 1.2], [-0.4, 0.5]] + [5, 4]
    mean, W = code.fit_pca(X, 1)
    rebuilt = mean + code.project(X, mean, W) @ W
    left, right = canvas.subplots(1, 2)
    left.plot(*np.stack([X, rebuilt]).transpose(2, 0, 1), color=GREY, linewidth=1)
    left.axline(mean, mean + W[0], color=ORANGE)
    left.plot(*X.T, "o", color=BLUE, markersize=4)
    left.set(xlabel="feature 1", ylabel="feature 2", aspect="equal")
    digits = load_digits().data[:400]
    mean, W = code.fit_pca(digits, 40)
    ks = [1, 2, 3, 5, 7, 10, 15, 20, 30, 40]
    right.plot(ks, [code.variance_remaining(digits, mean, W[:k]) for k in ks], "o-")
    right.set(xlabel="k", ylabel="variance remaining", ylim=(0, 1))
