from functools import partial
from typing import Any

import numpy as np

from mlkata.figure import BLUE, GREEN, GREY, INK, ORANGE, RED, Canvas, Slider, figure

DEGREES = range(9)
SIGMA = 0.5


def fit_polynomial(X: np.ndarray, y: np.ndarray, degree: int) -> Any:
    w = np.linalg.lstsq(np.vander(X[:, 0], degree + 1), y)[0]
    return lambda X_new: np.vander(X_new[:, 0], degree + 1) @ w


@figure(
    caption="Left: polynomials fitted to the same 12 inputs, each with new noise. The dashed line "
    "is the truth. Right: averages over those inputs. The error on fresh noise tracks the sum of "
    "the three terms. On the noise that a model was fitted to, it falls even below the noise term.",
    alt="Left: a bundle of fitted curves around a sine wave. Right: against the degree, squared "
    "bias falls, variance rises and noise is level. The error on fresh noise is U-shaped, and the "
    "error on reused noise only falls.",
    slider=Slider("degree", DEGREES, start=3),
    size=(6.6, 3.8),
)
def draw(canvas: Canvas, code: Any, degree: int) -> None:
    X, grid = np.linspace(-1, 1, 12)[:, None], np.linspace(-1, 1, 50)[:, None]
    truth = np.sin(3 * X[:, 0])
    Y, fresh = np.split(code.noisy_targets(truth, SIGMA, 120, np.random.default_rng(1)), 2)
    fits = [partial(fit_polynomial, degree=each) for each in DEGREES]
    left, right = canvas.subplots(1, 2)
    curves = code.repeated_predictions(fits[degree], X, Y[:12], grid)
    left.plot(grid, curves.T, color=BLUE, linewidth=0.8, alpha=0.6)
    left.plot(grid, np.sin(3 * grid), "--", color=INK, linewidth=2)
    left.set(xlabel="x", ylabel="prediction", ylim=(-2, 2))
    predictions = [code.repeated_predictions(fit, X, Y, X) for fit in fits]
    bias, variance, noise = np.mean([code.decompose(P, truth, fresh) for P in predictions], 2).T
    errors = [code.expected_error(P, fresh).mean() for P in predictions]
    right.plot(errors, "o-", color=INK, label="error, fresh noise")
    right.plot(
        [np.mean((P - Y) ** 2) for P in predictions], "x--", color=RED, label="error, reused"
    )
    right.plot(bias, "s-", color=ORANGE, label="squared bias")
    right.plot(variance, "^-", color=GREEN, label="variance")
    right.plot(noise, ":", color=GREY, label="noise")
    right.plot(degree, errors[degree], "o", color=INK, markersize=12, fillstyle="none")
    right.set(xlabel="degree", ylabel="mean square", ylim=(-0.02, 1.05))
    right.legend(loc="upper right")
