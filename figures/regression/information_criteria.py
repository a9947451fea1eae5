from functools import partial
from typing import Any

import numpy as np

from mlkata.figure import BLUE, GREEN, GREY, RED, Canvas, Slider, figure


@figure(
    caption="A noisy parabola, with y multiplied by a constant as if its unit had changed. A price "
    "of 1 for each weight assumes a noise variance of 1, so its choice depends on the unit. AIC "
    "and BIC with an estimated variance choose degree 2 in every unit.",
    alt="Left: points on a parabola with the polynomials chosen at a fixed price and by AIC. "
    "Right: AIC and BIC against the degree, both lowest at 2.",
    slider=Slider("factor on y", [0.03, 0.1, 0.3, 1, 3, 10, 30], start=10),
)
def draw(canvas: Canvas, code: Any, unit: float) -> None:
    n, x, grid = 30, np.linspace(-2, 2, 30), np.linspace(-2, 2, 120)
    y = unit * (2 * x**2 + np.random.default_rng(1).standard_normal(n))
    left, right = canvas.subplots(1, 2)
    left.plot(x, y, ".", color=GREY)
    for name, degree, style, colour in [
        ("AIC", code.choose_degree(x, y, 8, partial(code.aic, variance=None)), "-", BLUE),
        ("price 1", np.argmin(code.polynomial_scores(x, y, 8, 1.0)), "--", RED),
    ]:
        curve = np.polyval(np.polyfit(x, y, degree), grid)
        left.plot(grid, curve, style, color=colour, label=f"{name}: degree {degree}")
    left.set(xlabel="x", ylabel="y", ylim=(-3 * unit, 13 * unit))
    left.legend(loc="upper center")
    sums = 2 * np.asarray(code.polynomial_scores(x, y, 8, 0.0))
    for name, criterion, style, colour in [
        ("AIC", code.aic, "o-", BLUE),
        ("BIC", code.bic, "s--", GREEN),
    ]:
        values = [criterion(rss, n, degree + 1, None) for degree, rss in enumerate(sums)]
        right.plot(values, style, color=colour, label=name)
    right.set(xlabel="degree", ylabel="criterion")
    right.legend()
