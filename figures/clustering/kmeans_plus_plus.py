from typing import Any

import numpy as np
from sklearn.datasets import make_blobs

from mlkata.figure import BLUE, GREY, INK, ORANGE, Canvas, Slider, figure

CLUMPS = [[0, 0], [9, 1], [4, 6], [11, 9], [-1, 10]]


@figure(
    caption="Left: the crosses are the centres so far, and each disc's area is that row's chance "
    "of being next. Clumps with a centre all but drop out. Right: averaged over 30 starts, this "
    "leaves less inertia than picking rows uniformly, once there are several centres.",
    alt="Left: five clumps of points, drawn large where there is no centre yet. Right: mean "
    "inertia against the number of centres, falling faster for k-means++ than for uniform rows.",
    slider=Slider("centres chosen", range(1, 6), start=2),
)
def draw(canvas: Canvas, code: Any, chosen: int) -> None:
    X, _ = make_blobs(60, centers=CLUMPS, cluster_std=0.7, random_state=0)
    rng = np.random.default_rng(0)
    starts = [code.kmeans_plus_plus(X, 5, np.random.default_rng(seed)) for seed in range(30)]
    uniform = [X[rng.choice(len(X), 5, replace=False)] for _ in starts]
    left, right = canvas.subplots(1, 2, width_ratios=[3, 2])
    centers = starts[0][:chosen]
    left.plot(*X.T, ".", color=GREY, markersize=2)
    left.scatter(*X.T, s=2500 * code.seeding_probabilities(X, centers), color=BLUE, alpha=0.5, lw=0)
    left.plot(*centers.T, "X", color=INK, markersize=10)
    left.set(xlabel="feature 1", ylabel="feature 2", xlim=(-4, 14), ylim=(-3, 13))
    for runs, style, colour, label in [
        (uniform, "s--", ORANGE, "uniform"),
        (starts, "o-", BLUE, "k-means++"),
    ]:
        squared = ((np.array(runs)[:, :, None] - X) ** 2).sum(axis=3)
        inertias = np.minimum.accumulate(squared, axis=1).sum(axis=2).mean(axis=0)
        right.plot(range(1, 6), inertias, style, color=colour, label=label)
    right.axvline(chosen, color=GREY, linewidth=1)
    right.set(xlabel="centres", ylabel="mean inertia", xticks=range(1, 6), ylim=(0, None))
    right.legend()
