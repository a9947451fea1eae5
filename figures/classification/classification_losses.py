from typing import Any

import numpy as np

from mlkata.figure import BLUE, GREEN, INK, ORANGE, Canvas, figure


@figure(
    caption="The hinge never drops below the 0-1 loss. Only the squared loss rises again on the "
    "right, where the prediction is too right.",
    alt="Four losses against the margin: a step, a parabola, a hinge and a smooth falling curve.",
)
def draw(canvas: Canvas, code: Any) -> None:
    m = np.linspace(-2, 3.5, 221)
    axes = canvas.subplots()
    axes.plot(m, code.zero_one_loss(m), color=INK, label="0-1")
    axes.plot(m, code.squared_loss(m), ":", color=ORANGE, label="squared")
    axes.plot(m, code.hinge_loss(m), "--", color=BLUE, label="hinge")
    axes.plot(m, code.logistic_loss(m), "-.", color=GREEN, label="logistic")
    axes.set(xlabel="margin", ylabel="loss", ylim=(-0.1, 3.2))
    axes.legend(loc="upper center")
