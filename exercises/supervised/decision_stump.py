"""Decision stumps: the one question "is feature j at most t?" that best separates the classes.

A table of counts is an (m, k) array of floats that describes m groups of examples: entry [i, c] is
the total weight of class c in group i. Counts may be 0 or fractional, and of any size, but every
row has a positive sum. A class's share p is its count divided by that sum.

criterion is "gini" or "entropy", and says which of the two impurities to use.

You may use NumPy, the standard library, scipy.special and your earlier exercises. Leave the
arguments unchanged.

Read docs/supervised/decision_stump.md first.
"""

import numpy as np


def gini(counts: np.ndarray) -> np.ndarray:
    """Return the (m,) Gini impurities, 1 - sum(p ** 2), of the rows of a table of counts.

    >>> gini(np.array([[2.0, 2.0], [3.0, 1.0], [5.0, 0.0]]))
    array([0.5  , 0.375, 0.   ])
    """
    raise NotImplementedError


def entropy(counts: np.ndarray) -> np.ndarray:
    """Return the (m,) entropies in bits, -sum(p * log2(p)), of the rows of a table of counts.

    A class with p = 0 contributes 0.

    >>> entropy(np.array([[2.0, 2.0, 0.0], [2.0, 1.0, 1.0]]))
    array([1. , 1.5])
    """
    raise NotImplementedError


def split_impurity(left: np.ndarray, right: np.ndarray, criterion: str) -> np.ndarray:
    """Return the (m,) impurities of m splits. Row i of each table counts one side of split i.

    A split's impurity is the average of the impurities of its two sides, each weighted by its
    share of that split's total count.

    >>> split_impurity(np.array([[2.0, 0.0]]), np.array([[3.0, 3.0]]), "gini")  # 6/8 of 0.5.
    array([0.375])
    """
    raise NotImplementedError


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
    raise NotImplementedError
