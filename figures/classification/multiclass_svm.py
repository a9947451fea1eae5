from typing import Any

import numpy as np

from mlkata.figure import BLUE, ORANGE, Canvas, figure


@figure(
    caption="One example whose three rivals score 0, 1 and 2. Both losses vanish once the true "
    "class leads them all by 1. They agree while only one rival violates, and the sum grows "
    "steeper with each further one.",
    alt="Two falling broken lines against the true class's score. They join at 2 and reach 0 at 3.",
)
def draw(canvas: Canvas, code: Any) -> None:
    scores = np.linspace(0, 4, 17)
    X, y = np.ones((1, 1)), np.array([0])
    weights = [np.array([[score], [0], [1], [2]]) for score in scores]
    axes = canvas.subplots()
    summed = [code.sum_hinge_objective(W, X, y, 0.0)[0] for W in weights]
    largest = [code.max_hinge_objective(W, X, y, 0.0)[0] for W in weights]
    axes.plot(scores, summed, color=BLUE, label="sum of the violations")
    axes.plot(scores, largest, "--", color=ORANGE, label="largest violation")
    axes.set(xlabel="score of the true class", ylabel="loss")
    axes.legend()
