from typing import Any

import numpy as np

from mlkata.figure import COLOURS, INK, MARKERS, Canvas, figure


def fit_least_squares(X: np.ndarray, labels: np.ndarray) -> Any:
    w = np.linalg.lstsq(X, labels)[0]
    return lambda X_new: X_new @ w


@figure(
    caption="Each dashed line is where one class's score changes sign. In the central triangle "
    "every classifier says no, and beyond its corners two say yes. The highest score settles both, "
    "and gives the solid boundaries.",
    alt="Three clouds. Three dashed lines form a triangle, and three solid ones meet in it.",
    size=(5.6, 3.8),
)
def draw(canvas: Canvas, code: Any) -> None:
    y = np.repeat(np.arange(3), 20)
    centres = np.array([[0, 2.2], [-2, -1.1], [2, -1.1]])
    X = centres[y] + 0.5 * np.random.default_rng(0).standard_normal((60, 2))
    score = code.fit_one_vs_all(fit_least_squares, np.column_stack([X, np.ones(60)]), y, 3)
    across, up = np.meshgrid(np.linspace(-4, 4, 160), np.linspace(-3, 3.5, 130))
    grid = np.column_stack([across.ravel(), up.ravel(), np.ones(up.size)])
    scores = np.reshape(score(grid), (*up.shape, 3))
    axes = canvas.subplots()
    for c in range(3):
        lead = scores[..., c] - np.delete(scores, c, axis=2).max(axis=2)
        axes.contour(across, up, lead, [0], colors=INK)
        axes.contour(across, up, scores[..., c], [0], colors=COLOURS[c], linestyles="dashed")
        axes.plot(*X[y == c].T, MARKERS[c], color=COLOURS[c], label=f"class {c}")
    axes.set(xlabel="feature 1", ylabel="feature 2")
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1))
