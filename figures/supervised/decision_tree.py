from typing import Any

import numpy as np
from sklearn.datasets import make_moons

from mlkata.figure import BLUE, GREEN, GREY, MARKERS, ORANGE, PURPLE, Canvas, Slider, figure

DEPTHS = [1, 2, 3, 4, 5, 6, 8, 10]


@figure(
    caption="Left: a tree cuts the plane into boxes. Right: its training error falls to 0 as it "
    "deepens, but the last boxes only fence in stray points, and the error on new rows does not "
    "follow.",
    alt="Two arcs of points over shaded rectangles, beside two error curves that move apart.",
    slider=Slider("max_depth", DEPTHS, start=2),
)
def draw(canvas: Canvas, code: Any, depth: int) -> None:
    X, y = make_moons(100, noise=0.3, random_state=3)
    X_new, y_new = make_moons(500, noise=0.3, random_state=4)
    trees = {each: code.grow_tree(X, y, each) for each in DEPTHS}
    across, up = np.meshgrid(np.linspace(-1.8, 2.8, 120), np.linspace(-1.3, 1.8, 100))
    predicted = code.predict_tree(trees[depth], np.column_stack([across.ravel(), up.ravel()]))
    plane, curves = canvas.subplots(1, 2, width_ratios=[4, 3])
    regions = predicted.reshape(across.shape)
    plane.contourf(across, up, regions, [-0.5, 0.5, 1.5], colors=[BLUE, ORANGE], alpha=0.2)
    for label, colour in enumerate([BLUE, ORANGE]):
        plane.plot(*X[y == label].T, MARKERS[label], color=colour, markersize=3.5)
    for rows, labels, name, style, colour in [
        (X_new, y_new, "new rows", "^--", PURPLE),
        (X, y, "training", "D-", GREEN),
    ]:
        errors = [np.mean(code.predict_tree(tree, rows) != labels) for tree in trees.values()]
        curves.plot(DEPTHS, errors, style, color=colour, label=name, markersize=4)
    curves.axvline(depth, color=GREY, linewidth=1)
    plane.set(xlabel="feature 1", ylabel="feature 2")
    curves.set(xlabel="max_depth", ylabel="error rate", ylim=(-0.01, 0.3), xticks=range(2, 11, 2))
    curves.legend(loc="upper right")
