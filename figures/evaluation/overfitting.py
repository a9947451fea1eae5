from functools import partial
from typing import Any

import numpy as np

from mlkata.figure import BLUE, GREY, INK, ORANGE, Canvas, Slider, figure

DEGREES = [0, 1, 2, 3, 4, 5, 7, 9, 11]
TARGET = 0.12


def fit_polynomial(X: np.ndarray, y: np.ndarray, degree: int) -> Any:
    polynomial = np.polynomial.Polynomial.fit(X[:, 0], y, degree)
    return lambda X_new: polynomial(X_new[:, 0])


@figure(
    caption="Polynomials fitted to 14 noisy points of a sine wave. A low degree misses the wave, "
    "and a high one follows the noise. The training error only falls, but the validation error "
    "turns up again. The dotted line is the target that the verdict uses.",
    alt="Left: training and validation points with a fitted curve. Right: a falling training "
    "error and a U-shaped validation error against the degree, with the chosen degree marked.",
    slider=Slider("degree", DEGREES, start=11),
)
def draw(canvas: Canvas, code: Any, degree: int) -> None:
    rng = np.random.default_rng(3)
    X = np.linspace(-1, 1, 14)[:, None] + rng.uniform(-0.05, 0.05, (14, 1))
    X_val = rng.uniform(-1, 1, (40, 1))
    y, y_val = (np.sin(3 * A[:, 0]) + 0.25 * rng.standard_normal(len(A)) for A in (X, X_val))
    fits = [partial(fit_polynomial, degree=each) for each in range(12)]
    training, validation = code.validation_curve(fits, X, y, X_val, y_val)
    verdict = code.diagnose(training[degree], validation[degree], TARGET)
    left, right = canvas.subplots(1, 2)
    grid = np.linspace(-1.05, 1.05, 150)[:, None]
    left.plot(X_val, y_val, "s", color=ORANGE, markersize=3)
    left.plot(X, y, "o", color=BLUE)
    left.plot(grid, fits[degree](X, y)(grid), color=INK)
    left.set(xlabel="x", ylabel="y", ylim=(-2, 2), title=f"degree {degree}: {verdict}")
    right.semilogy(training, "o--", color=BLUE, label="training")
    right.semilogy(validation, "s-", color=ORANGE, label="validation")
    right.axhline(TARGET, color=GREY, linestyle=":")
    right.axvline(degree, color=INK, linewidth=1)
    right.set(xlabel="degree", ylabel="mean squared error", xticks=range(0, 12, 2))
    right.set_yticks([0.03, 0.1, 0.3], ["0.03", "0.1", "0.3"])
    right.minorticks_off()
    right.legend(loc="lower left")
