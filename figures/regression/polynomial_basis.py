from typing import Any

import numpy as np

from mlkata.figure import BLUE, GREY, INK, ORANGE, Canvas, Slider, figure

DEGREES = range(9)


@figure(
    caption="Polynomials fitted to nine noisy points of a sine wave. The training error falls with "
    "every degree, and at degree 8 the curve passes through all the points. The error on new "
    "points is lowest well before that.",
    alt="Left: nine points, a dashed sine wave and the fitted polynomial. Right: training error "
    "falling to zero with the degree, while the error on new points falls and then rises.",
    slider=Slider("degree", DEGREES, start=3),
)
def draw(canvas: Canvas, code: Any, degree: int) -> None:
    rng = np.random.default_rng(3)
    x, grid = np.linspace(-1, 1, 9), np.linspace(-1, 1, 200)
    y, y_new = (np.sin(3 * at) + 0.2 * rng.standard_normal(len(at)) for at in (x, grid))
    fits = [np.asarray(code.fit_polynomial(x, y, p)) for p in DEGREES]
    left, right = canvas.subplots(1, 2, width_ratios=[3, 2])
    left.plot(grid, np.sin(3 * grid), "--", color=GREY, label="truth")
    left.plot(grid, code.predict_polynomial(fits[degree], grid), color=BLUE, label="fit")
    left.plot(x, y, "o", color=INK)
    left.set(xlabel="x", ylabel="y", ylim=(-2.2, 2.2))
    left.legend(loc="upper left")
    for at, target, style, colour, label in [
        (x, y, "o-", BLUE, "training"),
        (grid, y_new, "s--", ORANGE, "new points"),
    ]:
        errors = [np.mean((code.predict_polynomial(w, at) - target) ** 2) for w in fits]
        right.plot(DEGREES, np.sqrt(errors), style, color=colour, label=label)
    right.axvline(degree, ymax=0.8, color=GREY, linewidth=1)
    right.set(
        xlabel="degree", xticks=DEGREES[::2], ylabel="root mean squared error", ylim=(-0.03, 1.1)
    )
    right.legend(loc="upper right")
