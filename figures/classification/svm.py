from typing import Any

import numpy as np

from mlkata.figure import BLUE, INK, ORANGE, Canvas, Slider, figure


@figure(
    caption="The boundary, and the dashed lines on which the score is -1 and +1. A stronger "
    "penalty widens the band between them, so more rows become support vectors, which are ringed.",
    alt="Two clouds, circles and squares, with a band between them. Points in the band are ringed.",
    slider=Slider("lam", [0.1, 1, 3, 10, 30], start=1),
    size=(5.6, 3.6),
)
def draw(canvas: Canvas, code: Any, lam: float) -> None:
    y = np.repeat([-1.0, 1.0], 25)
    X = 0.8 * np.random.default_rng(1).standard_normal((50, 2)) + np.outer(y, [1.4, 0.8])
    w = code.fit_svm(X, y, lam)
    across, up = np.meshgrid([-4.5, 4.5], [-3.5, 3.5])
    axes = canvas.subplots()
    styles = ["dashed", "solid", "dashed"]
    axes.contour(across, up, w[0] * across + w[1] * up, [-1, 0, 1], colors=INK, linestyles=styles)
    axes.plot(*X[y < 0].T, "o", color=BLUE, label="y = -1")
    axes.plot(*X[y > 0].T, "s", color=ORANGE, label="y = +1")
    support = X[code.support_vectors(w, X, y, 0.01)]
    axes.plot(*support.T, "o", color=INK, fillstyle="none", markersize=11)
    axes.set(xlabel="feature 1", ylabel="feature 2")
    axes.legend(loc="upper right")
