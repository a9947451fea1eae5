from typing import Any

import numpy as np

from mlkata.figure import BLUE, INK, ORANGE, Canvas, Slider, figure


@figure(
    caption="Lines of equal predicted probability. The penalty hardly turns the boundary at 0.5, "
    "but a stronger one spreads the other lines out: the model becomes less sure.",
    alt="Two overlapping clouds, circles and squares, crossed by parallel lines for the "
    "probabilities 0.1, 0.5 and 0.9.",
    slider=Slider("lam", [0.1, 1, 3, 10, 30], start=1),
    size=(5.6, 3.6),
)
def draw(canvas: Canvas, code: Any, lam: float) -> None:
    y = np.repeat([-1.0, 1.0], 30)
    X = np.random.default_rng(1).standard_normal((60, 2)) + np.outer(y, [1.2, 0.7])
    w = code.fit_logistic(X, y, lam)
    across, up = np.meshgrid(np.linspace(-4.5, 4.5, 90), np.linspace(-3.5, 3.5, 70))
    axes = canvas.subplots()
    probabilities = code.sigmoid(w[0] * across + w[1] * up)
    styles = ["dashed", "solid", "dashed"]
    lines = axes.contour(across, up, probabilities, [0.1, 0.5, 0.9], colors=INK, linestyles=styles)
    for level, row in [(0.1, 6), (0.5, 60), (0.9, 60)]:  # Rows of the grid that miss the clouds.
        if probabilities.min() < level < probabilities.max():
            column = np.abs(probabilities[row] - level).argmin()
            axes.clabel(lines, [level], manual=[(across[row, column], up[row, column])])
    axes.plot(*X[y < 0].T, "o", color=BLUE, label="y = -1")
    axes.plot(*X[y > 0].T, "s", color=ORANGE, label="y = +1")
    axes.set(xlabel="feature 1", ylabel="feature 2")
    axes.legend(loc="upper right")
