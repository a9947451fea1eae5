"""Decision stumps: the one question "is feature j at most t?" that best separates the classes.

A table of counts is an (m, k) array of floats that describes m groups of examples: entry [i, c] is
the total weight of class c in group i. Counts may be 0 or fractional, and of any size, but every
row has a positive sum. A class's share p is its count divided by that sum.

criterion is "gini" or "entropy", and says which of the two impurities to use.
"""

import numpy as np


def gini(counts: np.ndarray) -> np.ndarray:
    """Return the (m,) Gini impurities, 1 - sum(p ** 2), of the rows of a table of counts.

    >>> gini(np.array([[2.0, 2.0], [3.0, 1.0], [5.0, 0.0]]))
    array([0.5  , 0.375, 0.   ])
    """
    shares = counts / counts.sum(axis=-1, keepdims=True)
    return 1 - (shares**2).sum(axis=-1)


def entropy(counts: np.ndarray) -> np.ndarray:
    """Return the (m,) entropies in bits, -sum(p * log2(p)), of the rows of a table of counts.

    A class with p = 0 contributes 0.

    >>> entropy(np.array([[2.0, 2.0, 0.0], [2.0, 1.0, 1.0]]))
    array([1. , 1.5])
    """
    shares = counts / counts.sum(axis=-1, keepdims=True)
    return (-shares * np.log2(np.where(shares > 0, shares, 1))).sum(axis=-1)


def split_impurity(left: np.ndarray, right: np.ndarray, criterion: str) -> np.ndarray:
    """Return the (m,) impurities of m splits. Row i of each table counts one side of split i.

    A split's impurity is the average of the impurities of its two sides, each weighted by its
    share of that split's total count.

    >>> split_impurity(np.array([[2.0, 0.0]]), np.array([[3.0, 3.0]]), "gini")  # 6/8 of 0.5.
    array([0.375])
    """
    impurity = {"gini": gini, "entropy": entropy}[criterion]
    on_left, on_right = left.sum(axis=-1), right.sum(axis=-1)
    return (on_left * impurity(left) + on_right * impurity(right)) / (on_left + on_right)


def best_split(
    X: np.ndarray, y: np.ndarray, weights: np.ndarray, criterion: str
) -> tuple[int, float] | None:
    """Return (feature, threshold) for a split with the smallest impurity.

    X is an (n, d) array of floats in any units. y is (n,), with integer labels from 0 upwards, of
    which some may be absent. Row i counts weights[i] times: a positive float of any size, even
    1e-20 times another row's. No two values are so close that their midpoint rounds to one of them.

    Rows with X[i, feature] <= threshold go left and the others go right. Neither side may be empty.
    Any best split is right, with any threshold that divides the rows in that way. Return one even
    if it is no purer than the whole. Only if all the rows of X are equal, return None.

    Trying every threshold in a plain loop is fast enough for the checks.

    >>> X = np.array([[0.0, 1.0], [1.0, 4.0], [2.0, 2.0]])
    >>> best_split(X, np.array([0, 1, 0]), np.ones(3), "gini")  # Any threshold in [2, 4) is right.
    (1, 3.0)
    """
    order = X.T.argsort(axis=1)
    values = np.take_along_axis(X.T, order, axis=1)
    is_gap = values[:, :-1] < values[:, 1:]
    if not is_gap.any():
        return None
    # The shape is (k, d, n): NumPy sums over a few classes fastest when they come first in memory.
    counts = np.take((y == np.unique(y)[:, None]) * weights, order, axis=1)
    left = counts.cumsum(axis=2)[:, :, :-1]
    # Subtracting from the total instead would round very light rows away.
    right = counts[:, :, :0:-1].cumsum(axis=2)[:, :, ::-1]
    impurities = np.where(is_gap, split_impurity(left.T, right.T, criterion).T, np.inf)
    feature, position = np.unravel_index(impurities.argmin(), impurities.shape)
    below, above = values[feature, position : position + 2]
    middle = below / 2 + above / 2
    # Between neighbouring floats the middle may round up, and would then send both left.
    return int(feature), float(middle if middle < above else below)
