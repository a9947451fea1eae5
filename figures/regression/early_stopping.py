from typing import Any

import numpy as np

from mlkata.figure import BLUE, GREEN, INK, ORANGE, Canvas, Slider, figure


@figure(
    caption="Gradient descent on 30 rows and 25 features. Left: the training error only falls, but "
    "the validation error turns up. The star is the iterate that early stopping returns. Right: "
    "after t steps, weak directions are still shrunk, much as by ridge with a penalty of 1/(αt).",
    alt="Left: training and validation error against the steps, with a star at the lowest "
    "validation error. Right: two similar S-shaped curves of shrinkage against singular value.",
    slider=Slider("steps t", [1, 3, 10, 30, 100, 300, 1000], start=10),
)
def draw(canvas: Canvas, code: Any, t: int) -> None:
    rng = np.random.default_rng(0)
    rows = rng.standard_normal((230, 25))
    targets = rows @ rng.normal(0, 0.3, 25) + rng.standard_normal(230)
    (X, X_val), (y, y_val) = np.split(rows, [30]), np.split(targets, [30])
    step = 1 / np.linalg.norm(X, 2) ** 2
    path = np.asarray(code.descent_path(X, y, step, 1000))
    _, best = code.early_stop(
        lambda w: w - step * X.T @ (X @ w - y),
        lambda w: np.mean((X_val @ w - y_val) ** 2),
        np.zeros(25),
        10,
        1000,
    )
    training, validation = (np.mean((path @ A.T - b) ** 2, 1) for A, b in [(X, y), (X_val, y_val)])
    shown = np.unique(np.geomspace(1, 1000, 60).astype(int))
    left, right = canvas.subplots(1, 2)
    left.semilogx(shown, training[shown], "--", color=BLUE, label="training")
    left.semilogx(shown, validation[shown], color=ORANGE, label="validation")
    left.plot(best, validation[best], "*", color=INK, markersize=12)
    left.axvline(t, ymax=0.82, color=INK, linewidth=0.7)
    left.set(xlabel="steps", ylabel="mean squared error", ylim=(0, 10.5))
    left.legend(loc="upper left")
    s = np.geomspace(0.05, step**-0.5, 60)
    right.semilogx(s, code.shrinkage_factors(s, step, t), color=BLUE, label="descent")
    right.semilogx(s, s**2 / (s**2 + 1 / (step * t)), "--", color=GREEN, label="ridge")
    right.set(xlabel="singular value", ylabel="share of the weight", ylim=(0, 1.05))
    right.legend()
