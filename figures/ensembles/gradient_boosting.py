from typing import Any

import numpy as np

from mlkata.figure import BLUE, GREY, ORANGE, Canvas, Slider, figure


def fit_stump(X: np.ndarray, y: np.ndarray) -> Any:
    """The rows are sorted by their one feature."""
    left = np.arange(1, len(y))
    cut = np.argmax((y - y.mean()).cumsum()[:-1] ** 2 / (left * (len(y) - left))) + 1
    threshold = X[cut - 1 : cut + 1].mean()
    return lambda X_new: np.where(X_new[:, 0] <= threshold, y[:cut].mean(), y[cut:].mean())


@figure(
    caption="Stumps boosted on the squared loss, with step 0.3. Left: the ensemble so far. Right: "
    "its residuals, and the next stump, which is fitted to them. Every example keeps the same "
    "weight throughout. It is the targets that change.",
    alt="Left: a staircase that approaches a noisy sine wave. Right: the residuals around zero, "
    "with a single step through them.",
    slider=Slider("rounds", [0, 1, 2, 5, 10, 30, 100], 5),
)
def draw(canvas: Canvas, code: Any, rounds: int) -> None:
    rng = np.random.default_rng(0)
    X, grid = np.sort(rng.uniform(0, 1, (50, 1)), axis=0), np.linspace(0, 1, 300)[:, None]
    y = np.sin(7 * X[:, 0]) + 0.2 * rng.standard_normal(50)
    score = code.fit_gradient_boosting(fit_stump, X, y, "squared", rounds, 0.3)
    residuals = np.array(code.negative_gradient(y, np.array(score(X)), "squared"))
    left, right = canvas.subplots(1, 2)
    left.plot(X, y, ".", color=GREY)
    left.plot(grid, score(grid), color=BLUE, label="ensemble")
    left.set(xlabel="x", ylabel="target", ylim=(-1.6, 1.9))
    right.plot(X, residuals, ".", color=GREY)
    right.plot(grid, fit_stump(X, residuals)(grid), "--", color=ORANGE, label="next stump")
    right.set(xlabel="x", ylabel="residual", ylim=(-1.6, 1.9))
    left.legend(loc="upper right")
    right.legend(loc="upper right")
