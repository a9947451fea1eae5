"""Feature selection: three ways to decide which columns a model should use.

X is (n, d) and y is (n,). Both hold floats, in any units. A set of features is a list of column
indices, counted from 0. Least squares has no intercept here.
"""

from collections.abc import Callable

import numpy as np

Score = Callable[[list[int]], float]


def associations(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Return the (d,) correlations of the columns with y, each between -1 and 1.

    Centre the column and y, and divide their dot product by the product of their norms. A column
    whose values are all equal gets 0. A mean may be far larger than the spread around it.
    y is not constant.

    >>> associations(np.array([[1.0, 9.0, 5.0], [3.0, 1.0, 5.0]]), np.array([0.0, 4.0])).round(6)
    array([ 1., -1.,  0.])
    """
    centred, target = X - X.mean(axis=0), y - y.mean()
    norms = np.linalg.norm(centred, axis=0) * np.linalg.norm(target)
    # Rounding can leave a constant column with a tiny norm, so look at its range.
    return target @ centred / np.where(np.ptp(X, axis=0) > 0, norms, np.inf)


def select_by_weight(X: np.ndarray, y: np.ndarray, threshold: float) -> list[int]:
    """Return, in any order, the features whose weight is larger in size than threshold.

    The weights come from one least-squares fit on all the columns, as they are. X has full column
    rank, and the normal equations are accurate enough.

    >>> select_by_weight(np.eye(3), np.array([2.0, 0.5, -3.0]), 1.0)
    [0, 2]
    """
    return np.flatnonzero(np.abs(np.linalg.lstsq(X, y)[0]) > threshold).tolist()


def l0_score(X: np.ndarray, y: np.ndarray, features: list[int], lam: float) -> float:
    """Return half the least squared error on these columns, plus lam for each of them.

    With no features the model predicts 0. The columns may be linearly dependent.

    >>> l0_score(np.eye(2), np.array([2.0, 4.0]), [1], 3.0)
    5.0
    """
    columns = X[:, features]
    residual = columns @ np.linalg.lstsq(columns, y)[0] - y
    return float(residual @ residual / 2 + lam * len(features))


def forward_selection(score: Score, d: int) -> list[int]:
    """Return the features that a greedy search adds, in the order in which it adds them.

    Start with none of the d features. In each round, add the one that gives the lowest
    score(features), with ties going either way. Stop if that is not strictly lower than the
    current score, or if none is left. Each call of score is a fit: make at most 2 * (d + 1)^2.

    >>> gains = [1.0, -2.0, 5.0]
    >>> forward_selection(lambda features: -sum(gains[j] for j in features), 3)
    [2, 0]
    """
    chosen: list[int] = []
    current = score(chosen)
    while len(chosen) < d:
        lowest, best = min((score([*chosen, j]), j) for j in range(d) if j not in chosen)
        if lowest >= current:
            break
        chosen, current = [*chosen, best], lowest
    return chosen
