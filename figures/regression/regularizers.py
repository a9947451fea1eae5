from typing import Any

import numpy as np

from mlkata.figure import BLUE, GREY, ORANGE, Canvas, Slider, figure

Z = np.array([5.0, -4.0, 2.6, -1.5, 0.8, 0.3])


@figure(
    caption="The same six weights (outlines) after each proximal operator (bars). Crosses mark "
    "exact zeros. L0 drops the small weights, L1 also shortens the rest, L2 scales them all, and "
    "L∞ trims the largest.",
    alt="Four bar charts, one for each penalty, of six weights before and after.",
    slider=Slider("t", [0, 0.25, 0.5, 1, 2, 3, 4.5, 8], start=2),
    size=(6.6, 2.9),
)
def draw(canvas: Canvas, code: Any, t: float) -> None:
    operators = {"L0": code.prox_l0, "L1": code.prox_l1, "L2": code.prox_l2, "L∞": code.prox_linf}
    entries = np.arange(1, len(Z) + 1)
    panels = canvas.subplots(1, 4, sharey=True)
    for axes, (name, prox) in zip(panels, operators.items(), strict=True):
        w = np.asarray(prox(Z, float(t)))
        axes.bar(entries, w, color=BLUE)
        axes.bar(entries, Z, fill=False, edgecolor=GREY)
        axes.plot(entries[w == 0], w[w == 0], "x", color=ORANGE, markersize=7, markeredgewidth=2)
        axes.set(title=name, xlabel="entry", xticks=entries)
    panels[0].set(ylabel="weight")
