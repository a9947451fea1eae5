from typing import Any

import numpy as np

from mlkata.figure import BLUE, GREY, RED, Canvas, figure


@figure(
    caption="The same rows under two scores, with k = 5. A circle's radius shows the score, and "
    "the cross is a planted outlier. By distance it is lost among the rows of the loose cluster. "
    "Its local outlier factor is by far the largest.",
    alt="Two panels with a tight and a loose cluster, and one point beside the tight one. On the "
    "left the loose cluster has the large circles. On the right only that one point has.",
    size=(6.6, 3.0),
)
def draw(canvas: Canvas, code: Any) -> None:
    rng = np.random.default_rng(0)
    X = np.vstack([[1.5, -0.6], rng.uniform(-0.4, 0.4, (25, 2)), rng.uniform(3, 10, (30, 2))])
    scores = {
        "distance to the 5th neighbour": code.knn_distance(X, 5),
        "local outlier factor": code.local_outlier_factor(X, 5),
    }
    for axes, (title, score) in zip(canvas.subplots(1, 2), scores.items(), strict=True):
        sizes = 400 * np.divide(score, max(score)) ** 2
        axes.scatter(*X.T, s=sizes, fc="none", ec=BLUE, lw=0.8)
        axes.plot(*X[1:].T, ".", color=GREY, markersize=2)
        axes.plot(*X[0], "x", color=RED)
        axes.set(xlabel="feature 1", ylabel="feature 2", title=title, aspect=1)
        axes.set(xlim=(-2, 11.5), ylim=(-2, 11.5))
