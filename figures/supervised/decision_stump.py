from typing import Any

import numpy as np

from mlkata.figure import BLUE, GREEN, INK, MARKERS, ORANGE, PURPLE, Canvas, Slider, figure


@figure(
    caption="Left: the best split by Gini impurity. Right: the impurity of every threshold on both "
    "features, with a star at the best. As the squares get heavier, the split moves to keep more "
    "of them on their own side.",
    alt="Overlapping circles and squares divided by a line, beside two stepped curves.",
    slider=Slider("weight of a square", [0.1, 0.3, 1, 3, 10], start=1),
)
def draw(canvas: Canvas, code: Any, weight: float) -> None:
    y = np.arange(60) % 2
    X = np.random.default_rng(1).standard_normal((60, 2)) + np.outer(y, [1.6, 0.5])
    weights = np.where(y == 1, weight, 1.0)
    counts = np.eye(2)[y] * weights[:, None]

    def impurities(feature: int, thresholds: np.ndarray) -> Any:
        goes_left = X[:, feature] <= thresholds[:, None]
        return code.split_impurity(goes_left @ counts, ~goes_left @ counts, "gini")

    points, curves = canvas.subplots(1, 2)
    for label, colour in enumerate([BLUE, ORANGE]):
        size = 4.5 * weights[label] ** 0.25
        points.plot(*X[y == label].T, MARKERS[label], color=colour, markersize=size)
    for j, (colour, dash) in enumerate([(GREEN, "-"), (PURPLE, "--")]):
        cuts = np.sort(X[:, j])[:-1]
        name = f"feature {j + 1}"
        curves.step(cuts, impurities(j, cuts), dash, where="post", color=colour, label=name)
    feature, threshold = code.best_split(X, y, weights, "gini")
    (points.axhline if feature else points.axvline)(threshold, color=INK)
    curves.plot(threshold, impurities(feature, np.array([threshold])), "*", color=INK, ms=10)
    points.set(xlabel="feature 1", ylabel="feature 2")
    curves.set(xlabel="threshold", ylabel="impurity of the split", ylim=(0, 0.65))
    curves.legend(loc="upper center", ncols=2, columnspacing=1)
