from typing import Any

import numpy as np
from sklearn.datasets import make_blobs

from mlkata.figure import COLOURS, GREY, INK, MARKERS, Canvas, Slider, figure

ROUNDS = range(7)


@figure(
    caption="Lloyd's algorithm from a poor start, with all three centres in one clump. The crosses "
    "are the centres and the lines their paths. The inertia falls until nothing moves.",
    alt="Left: three clumps of points marked by cluster, with the path of each centre. Right: the "
    "inertia after each round, falling and then level.",
    slider=Slider("rounds", ROUNDS, start=2),
)
def draw(canvas: Canvas, code: Any, rounds: int) -> None:
    X, _ = make_blobs(90, centers=[[0, 0], [5, 1], [3, 5]], cluster_std=0.9, random_state=2)
    start = X[np.argsort(X.sum(axis=1))[:3]]
    steps = [(start, code.assign(X, start)), *(code.kmeans(X, start, r) for r in ROUNDS[1:])]
    left, right = canvas.subplots(1, 2, width_ratios=[3, 2])
    paths = np.array([centers for centers, _ in steps[: rounds + 1]])
    for cluster in range(3):
        members = X[steps[rounds][1] == cluster]
        left.plot(*members.T, MARKERS[cluster], color=COLOURS[cluster], markersize=4)
        left.plot(*paths[:, cluster].T, ".-", color=INK, linewidth=1)
    left.plot(*paths[-1].T, "X", color=INK, markersize=11)
    left.set(xlabel="feature 1", ylabel="feature 2")
    inertias = [np.sum((X - centers[labels]) ** 2) for centers, labels in steps]
    right.semilogy(inertias, ".-", color=GREY)
    right.plot(rounds, inertias[rounds], "o", color=INK, markersize=8)
    right.set(xlabel="rounds", ylabel="inertia", ylim=(100, 10_000))
