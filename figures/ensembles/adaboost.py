from typing import Any

import numpy as np

from mlkata.figure import BLUE, GREEN, GREY, ORANGE, Canvas, Slider, figure


def fit_stump(X: np.ndarray, y: np.ndarray, weights: np.ndarray) -> Any:
    agreement = np.where(X[:, :, None] >= X.T, 1, -1) @ (weights * y)
    i, j = np.argwhere(np.abs(agreement) >= np.abs(agreement).max() - 1e-9)[0]
    sign = np.sign(agreement[i, j])
    # Cut halfway to the next value. With none above, the model is a constant.
    threshold = (X[i, j] + X[X[:, j] > X[i, j], j].min(initial=np.inf)) / 2
    return lambda X_new: np.where(X_new[:, j] <= threshold, sign, -sign)


@figure(
    caption="Stumps boosted on a disc. Left: the shaded region has a positive score, and the size "
    "of each marker shows its weight for the next round. Right: the mean exponential loss falls in "
    "every round. The training error sometimes rises, but stays below it.",
    alt="Left: circles surrounded by squares, with a shaded region built from straight cuts. "
    "Right: a smooth falling curve above a jagged one.",
    slider=Slider("rounds", [1, 2, 3, 5, 10, 20, 30], 20),
)
def draw(canvas: Canvas, code: Any, rounds: int) -> None:
    X = np.random.default_rng(1).uniform(-1, 1, (70, 2))
    y = np.where((X**2).sum(axis=1) < 0.55, 1.0, -1.0)
    scores = [code.fit_adaboost(fit_stump, X, y, t) for t in range(1, rounds + 1)]
    margins = np.array([y * score(X) for score in scores])
    weights = np.exp(-margins[-1]) / np.exp(-margins[-1]).sum()
    axis = np.linspace(-1.05, 1.05, 60)
    grid = np.stack(np.meshgrid(axis, axis), axis=-1).reshape(-1, 2)
    positive = np.reshape(scores[-1](grid), (60, 60)) > 0
    left, right = canvas.subplots(1, 2)
    left.contourf(axis, axis, positive, levels=[0.5, 1.5], colors=[GREY], alpha=0.3)
    for label, colour, marker in [(1, BLUE, "o"), (-1, ORANGE, "s")]:
        left.scatter(*X[y == label].T, 3 + 1500 * weights[y == label], colour, marker=marker)
    left.set(xlabel="feature 1", ylabel="feature 2", xticks=[-1, 0, 1], yticks=[-1, 0, 1])
    steps = range(1, rounds + 1)
    right.plot(steps, np.exp(-margins).mean(axis=1), ".-", color=GREEN, label="exponential loss")
    right.plot(steps, (margins <= 0).mean(axis=1), "x--", color=GREY, label="training error")
    right.set(xlabel="round", ylabel="mean over the examples", xlim=(0, 31), ylim=(0, 1.1))
    right.legend(loc="upper right")
