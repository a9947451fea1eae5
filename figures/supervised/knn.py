from typing import Any

import numpy as np
from sklearn.datasets import make_moons

from mlkata.figure import BLUE, MARKERS, ORANGE, Canvas, Slider, figure


@figure(
    caption="The shading is the predicted class. With k = 1 stray points get islands of "
    "their own. A moderate k smooths them away, and a very large k loses the classes' shape.",
    alt="Two interlocking arcs of points, circles and squares, over regions shaded by prediction.",
    slider=Slider("k", [1, 3, 7, 15, 31, 61], start=1),
    size=(5.6, 3.6),
)
def draw(canvas: Canvas, code: Any, k: int) -> None:
    X, y = make_moons(80, noise=0.3, random_state=3)
    across, up = np.meshgrid(np.linspace(-1.8, 2.8, 90), np.linspace(-1.3, 1.8, 60))
    predicted = code.knn_classify(X, y, np.column_stack([across.ravel(), up.ravel()]), k)
    axes = canvas.subplots()
    regions = predicted.reshape(across.shape)
    axes.contourf(across, up, regions, [-0.5, 0.5, 1.5], colors=[BLUE, ORANGE], alpha=0.2)
    for label, colour in enumerate([BLUE, ORANGE]):
        axes.plot(*X[y == label].T, MARKERS[label], color=colour, label=f"class {label}")
    axes.set(xlabel="feature 1", ylabel="feature 2")
    axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2)
