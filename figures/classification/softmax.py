from typing import Any

import numpy as np
from sklearn.datasets import load_iris

from mlkata.figure import COLOURS, MARKERS, Canvas, Slider, figure


@figure(
    caption="The probabilities of three species of iris, from petal length and a bias column. The "
    "marks below are the flowers. The curves always add up to 1, and a stronger penalty flattens "
    "them.",
    alt="One falling curve, one hump and one rising curve, above three rows of marks.",
    slider=Slider("lam", [0.01, 0.1, 1, 10, 100], start=0.1),
)
def draw(canvas: Canvas, code: Any, lam: float) -> None:
    iris = load_iris()
    lengths, y = iris.data[:, 2], iris.target

    def features(length: np.ndarray) -> np.ndarray:
        return np.column_stack([(length - lengths.mean()) / lengths.std(), np.ones(len(length))])

    W = np.asarray(code.fit_softmax(features(lengths), y, 3, lam))
    grid = np.linspace(1, 7, 120)
    P = np.asarray(code.softmax(features(grid) @ W.T))
    axes = canvas.subplots()
    for c, style in enumerate(["-", "--", "-."]):
        axes.plot(grid, P[:, c], style, color=COLOURS[c], label=iris.target_names[c])
        seen = np.unique(lengths[y == c])
        axes.plot(seen, np.full(len(seen), -0.06 * (c + 1)), MARKERS[c], color=COLOURS[c], ms=3)
    axes.set(xlabel="petal length (cm)", ylabel="probability", ylim=(-0.23, 1.03))
    axes.set_yticks([0, 0.5, 1])
    axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3)
