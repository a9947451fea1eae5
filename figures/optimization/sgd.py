from functools import partial
from typing import Any

import numpy as np

from mlkata.figure import BLUE, GREEN, ORANGE, Canvas, figure

N, BATCH_SIZE, LAM, UPDATES = 2000, 10, 1.0, 3000


def gradient(w: np.ndarray, batch: np.ndarray, X: np.ndarray, y: np.ndarray, path: Any) -> Any:
    """Records the points at which it is called, since sgd returns only the last."""
    path.append(np.array(w))
    return N / len(batch) * (X[batch] @ w - y[batch]) @ X[batch] + LAM * np.asarray(w)


@figure(
    caption="Ridge regression on 2,000 rows in batches of 10. A long constant step falls fast and "
    "then stalls at its noise floor. A step ten times shorter is slower, but has a lower floor. A "
    "shrinking step is nearly as fast as the first, and keeps on falling.",
    alt="Three curves of the objective's excess over its minimum against updates, on logarithmic "
    "axes. Two level off at different heights, and the third continues downwards.",
)
def draw(canvas: Canvas, code: Any) -> None:
    rng = np.random.default_rng(0)
    X = rng.standard_normal((N, 8))
    y = X.sum(axis=1) + rng.standard_normal(N)
    H = X.T @ X + LAM * np.eye(8)
    best = np.linalg.solve(H, X.T @ y)
    edges = np.unique(np.geomspace(1, UPDATES + 1, 30).round().astype(int)) - 1
    axes = canvas.subplots()
    for step, power, style, colour, label in [
        (0.4, 0.0, "--", ORANGE, "constant, long"),
        (0.04, 0.0, ":", GREEN, "constant, short"),
        (0.4, 0.6, "-", BLUE, "shrinking, power 0.6"),
    ]:
        path: list[np.ndarray] = []
        steps = np.asarray(code.step_sizes(step / N, power, UPDATES))
        code.sgd(partial(gradient, X=X, y=y, path=path), np.zeros(8), N, BATCH_SIZE, steps, rng)
        errors = np.array(path) - best
        gaps = np.sum(errors @ H * errors, axis=1) / 2
        means = [part.mean() for part in np.split(gaps, edges[1:-1])]
        axes.loglog(edges[1:], means, style, color=colour, linewidth=2, label=label)
    axes.set(xlabel="updates", ylabel="objective above its minimum")
    axes.legend(loc="lower left")
