from typing import Any

import numpy as np

from mlkata.figure import BLUE, GREY, ORANGE, Canvas, figure

GRID = np.linspace(0, 1, 60)[:, None]
SIZES = np.array([1, 2, 4, 8, 16])


def fit_tree(X: np.ndarray, y: np.ndarray) -> Any:
    """With one feature, a fully grown tree cuts halfway between each pair of neighbours."""
    values, first = np.unique(X[:, 0], return_index=True)
    return lambda X_new: y[first][np.searchsorted((values[:-1] + values[1:]) / 2, X_new[:, 0])]


def fit_neighbours(X: np.ndarray, y: np.ndarray) -> Any:
    return lambda X_new: y[np.abs(X_new - X.T).argsort()[:, :8]].mean(axis=1)


@figure(
    caption="The variance of a prediction over 30 data sets. It falls like 1/B to a floor above "
    "zero. For a tree that floor is about half the variance without bagging. For eight neighbours "
    "the two are close, and a small ensemble is worse than none.",
    alt="Two panels of variance against the number of models, each with a falling curve and a "
    "level line. The tree's curve ends far below its line, and the neighbours' curve close to it.",
)
def draw(canvas: Canvas, code: Any) -> None:
    rng = np.random.default_rng(0)
    inputs = rng.uniform(0, 1, (30, 40, 1))
    data = [(X, np.sin(6 * X[:, 0]) + 0.5 * rng.standard_normal(40)) for X in inputs]
    samples = [np.array(code.bootstrap_samples(40, 16, child)) for child in rng.spawn(30)]
    methods = {"a full tree": fit_tree, "eight neighbours": fit_neighbours}
    for axes, (title, fit) in zip(canvas.subplots(1, 2, sharey=True), methods.items(), strict=True):
        bagged = [
            [code.fit_bagging(fit, X, y, rows[:B])(GRID) for B in SIZES]
            for (X, y), rows in zip(data, samples, strict=True)
        ]
        variances = np.var(bagged, axis=0).mean(axis=1)
        curve, B = np.polyfit(1 / SIZES, variances, 1), np.linspace(1, 16, 60)
        alone = np.var([fit(X, y)(GRID) for X, y in data], axis=0).mean()
        axes.plot(SIZES, variances, "o", color=BLUE, label="bagged")
        axes.plot(B, np.polyval(curve, 1 / B), color=GREY, zorder=0, label="fitted floor + c/B")
        axes.axhline(alone, color=ORANGE, linestyle="--", label="not bagged")
        axes.set(title=title, xlabel="models, B", ylabel="variance", xticks=SIZES, ylim=(0, 0.3))
        axes.label_outer()
    axes.legend()
