from typing import Any

import numpy as np

from mlkata.figure import BLUE, GREY, ORANGE, Canvas, figure


def fit_line(X: np.ndarray, y: np.ndarray) -> Any:
    w = np.linalg.lstsq(X, y)[0]
    return lambda X_new: X_new @ w


def fit_nearest(X: np.ndarray, y: np.ndarray) -> Any:
    return lambda X_new: y[np.abs(X_new - X.T).argmin(axis=1)]


@figure(
    caption="A line and a nearest neighbour, stacked by least squares. Left: judged on the rows "
    "that it memorised, the neighbour looks perfect and takes all the weight. Right: judged out of "
    "fold it gets little, and the stack is close to the truth.",
    alt="The same noisy points along a line, twice. On the left the fit jumps through every "
    "point. On the right it is nearly straight.",
)
def draw(canvas: Canvas, code: Any) -> None:
    rng = np.random.default_rng(0)
    X, grid = rng.uniform(-1, 1, (50, 1)), np.linspace(-1, 1, 400)[:, None]
    y, rows = 2 * X[:, 0] + 0.7 * rng.standard_normal(50), np.arange(50)
    splits = {
        "in sample": ([(rows, rows)], ORANGE),
        "out of fold": ([(rows[rows % 5 != f], rows[f::5]) for f in range(5)], BLUE),
    }
    fits = [fit_line, fit_nearest]
    for axes, name in zip(canvas.subplots(1, 2, sharey=True), splits, strict=True):
        folds, colour = splits[name]
        weight = np.linalg.lstsq(code.out_of_fold_predictions(fits, X, y, folds), y)[0][1]
        axes.plot(X, y, ".", color=GREY)
        axes.plot(grid, 2 * grid, "--", color=GREY, label="truth")
        stack = code.fit_stacking(fits, fit_line, X, y, folds)
        axes.plot(grid, stack(grid), color=colour, label="stack")
        axes.set(title=f"{name}\nneighbour's weight {weight:.2f}", xlabel="x", ylabel="target")
        axes.legend(loc="upper left")
        axes.label_outer()
