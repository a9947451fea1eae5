from typing import Any

import numpy as np
from matplotlib.patches import Circle
from sklearn.datasets import make_moons

from mlkata.figure import COLOURS, GREY, INK, MARKERS, Canvas, Slider, figure


@figure(
    caption="DBSCAN with min_points = 5. Core rows are filled, border rows are hollow and noise is "
    "crossed. A small eps shatters the two moons, a middling one finds them, and a large one joins "
    "them.",
    alt="Two interlocking crescents of points with a few strays, marked by cluster. A circle shows "
    "the radius eps.",
    slider=Slider("eps", (0.08, 0.12, 0.16, 0.2, 0.25, 0.35, 0.5), start=0.2),
)
def draw(canvas: Canvas, code: Any, eps: float) -> None:
    moons, _ = make_moons(130, noise=0.06, random_state=1)
    X = np.vstack([moons, [[-1.0, 0.95], [1.7, 1.0], [-0.6, -0.45], [2.3, -0.4], [1.35, 0.85]]])
    labels, core = code.dbscan(X, eps, 5), code.core_points(X, eps, 5)
    labels, core = np.asarray(labels), np.asarray(core, dtype=bool)
    axes = canvas.subplots()
    clusters = np.unique(labels[labels >= 0])
    for number, label in enumerate(clusters):
        colour, marker = COLOURS[number % 6], MARKERS[(number + number // 6) % 6]
        axes.plot(*X[(labels == label) & core].T, marker, color=colour)
        axes.plot(*X[(labels == label) & ~core].T, marker, color=colour, fillstyle="none")
    axes.plot(*X[labels < 0].T, "x", color=GREY)
    axes.add_patch(Circle((2.45, 0.75), eps, fill=False, color=INK, linestyle=":"))
    axes.text(2.45, 0.75 - eps - 0.04, "radius eps", ha="center", va="top", size="small")
    axes.set(xlabel="feature 1", ylabel="feature 2", xlim=(-1.3, 3), ylim=(-0.7, 1.3), aspect=1)
    axes.set_title(f"clusters: {len(clusters)}, noise rows: {np.sum(labels < 0)}")
