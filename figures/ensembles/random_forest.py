from typing import Any

import numpy as np
from sklearn.datasets import load_diabetes

from mlkata.figure import BLUE, ORANGE, Canvas, figure

CHOICES = [1, 2, 4, 7, 10]


def best_split(X: np.ndarray, y: np.ndarray, features: Any) -> tuple[int, float] | None:
    order = X[:, features].argsort(axis=0)
    values, left = X[order, features], np.arange(1, len(y))[:, None]
    sums = (y - y.mean())[order].cumsum(axis=0)[:-1]
    gains = (values[:-1] < values[1:]) * sums**2 / (left * (len(y) - left))
    if not gains.any():
        return None
    row, column = np.unravel_index(gains.argmax(), gains.shape)
    return int(features[column]), float(values[row : row + 2, column].mean())


def scores(code: Any, X: np.ndarray, y: np.ndarray, k: int) -> list[float]:
    """The correlation of two trees' predictions, one tree's test error and the forest's."""
    X_new, y_new, each = X[150:], y[150:], []

    def fit_tree(X: np.ndarray, y: np.ndarray, rng: np.random.Generator) -> Any:
        own = np.random.default_rng(rng.integers(2**32))
        tree = code.fit_random_tree(best_split, X, y, k, 4, own)
        each.append(tree(X_new))
        return tree

    forest = code.fit_forest(fit_tree, X[:150], y[:150], 50, np.random.default_rng(0))
    correlation = np.corrcoef(each)[np.triu_indices(len(each), 1)].mean()
    return [correlation, np.mean((each - y_new) ** 2), np.mean((forest(X_new) - y_new) ** 2)]


@figure(
    caption="Forests of 50 trees on the diabetes data. With fewer features at each split, the "
    "trees are less alike. Averaging helps at every k, and k = 4 does a little better than "
    "k = 10, which is plain bagging.",
    alt="Left: the correlation between trees, rising with k. Right: the test error of one tree, "
    "well above that of the forest.",
)
def draw(canvas: Canvas, code: Any) -> None:
    X, y = load_diabetes(return_X_y=True)
    correlation, tree, forest = np.array([scores(code, X, y / y.std(), k) for k in CHOICES]).T
    left, right = canvas.subplots(1, 2)
    left.plot(CHOICES, correlation, "o-")
    left.set(xlabel="features at a split, k", ylabel="correlation of two trees", xticks=CHOICES)
    right.plot(CHOICES, tree, "s--", color=ORANGE, label="one tree")
    right.plot(CHOICES, forest, "o-", color=BLUE, label="the forest")
    right.set(xlabel="features at a split, k", ylabel="test error", xticks=CHOICES)
    right.legend()
