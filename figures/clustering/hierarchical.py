from typing import Any

import numpy as np

from mlkata.figure import COLOURS, GREY, INK, MARKERS, Canvas, Slider, figure


def two_bands() -> np.ndarray:
    points = [[x, y] for y in (0.0, 2.2) for x in range(11)]
    return points + 0.15 * np.random.default_rng(0).standard_normal((22, 2))


@figure(
    caption="Two long bands, and their tree cut into two clusters at the dashed line. Single "
    "linkage follows each band from end to end. Complete and average linkage prefer compact "
    "clusters, and cut across the bands.",
    alt="Left: two rows of points, marked by cluster. Right: the tree of merges, with each merge "
    "drawn at its height.",
    slider=Slider("method", ("single", "average", "complete"), start="single"),
    size=(6.6, 3.0),
)
def draw(canvas: Canvas, code: Any, method: str) -> None:
    X = two_bands()
    merges, heights = code.agglomerate(X, method)
    merges, n = np.asarray(merges, dtype=int), len(X)
    labels = np.unique(code.cut(merges, 2), return_inverse=True)[1]
    leaves = [[row] for row in range(n)]
    for a, b in merges:
        leaves.append(leaves[a] + leaves[b])
    across, up = list(np.argsort(leaves[-1]).astype(float)), [0.0] * n + list(heights)
    left, right = canvas.subplots(1, 2)
    for (a, b), height in zip(merges, heights, strict=True):
        right.plot(np.repeat([across[a], across[b]], 2), [up[a], height, height, up[b]], color=GREY)
        across.append((across[a] + across[b]) / 2)
    for label in np.unique(labels):
        rows = np.flatnonzero(labels == label)
        colour, marker = COLOURS[label % 6], MARKERS[label % 6]
        left.plot(*X[rows].T, marker, color=colour)
        right.plot(np.take(across, rows), 0 * rows, marker, color=colour)
    right.axhline(np.mean(heights[-2:]), color=INK, linestyle="--", linewidth=1)
    left.set(xlabel="feature 1", ylabel="feature 2", ylim=(-3, 5.2), aspect=1)
    right.set(xlabel="rows", ylabel="height", xticks=[])
