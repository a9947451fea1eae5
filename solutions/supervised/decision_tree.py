"""Decision trees: split the rows, then split each side again.

A tree is a dict of one of two kinds:

    a leaf     {"label": 2}
    a split    {"feature": 0, "threshold": 1.5, "left": a tree, "right": a tree}

At a split, a row x goes left if x[feature] <= threshold, and right otherwise. The depth of a tree
is the largest number of splits on the way to a leaf, so a lone leaf has depth 0.

X is an (n, d) array of floats in any units. y is (n,), with integer labels from 0 upwards, of which
some may be absent. No two values are so close that their midpoint rounds to one of them. To reuse
your search, write `from .decision_stump import best_split`.
"""

from typing import Any

import numpy as np

from .decision_stump import best_split

Tree = dict[str, Any]


def predict_tree(tree: Tree, X_new: np.ndarray) -> np.ndarray:
    """Return the (m,) labels of the leaves that the rows of the (m, d) array X_new reach.

    >>> tree = {"feature": 1, "threshold": 2.0, "left": {"label": 4}, "right": {"label": 0}}
    >>> predict_tree(tree, np.array([[9.0, 2.0], [0.0, 3.0]]))
    array([4, 0])
    """
    if "label" in tree:
        return np.full(len(X_new), tree["label"])
    goes_left = X_new[:, tree["feature"]] <= tree["threshold"]
    labels = np.empty(len(X_new), dtype=int)
    labels[goes_left] = predict_tree(tree["left"], X_new[goes_left])
    labels[~goes_left] = predict_tree(tree["right"], X_new[~goes_left])
    return labels


def grow_tree(X: np.ndarray, y: np.ndarray, max_depth: int) -> Tree:
    """Return a tree of depth at most max_depth >= 0, grown greedily by Gini impurity.

    A node is a leaf exactly when it is at depth max_depth, or its rows all have one label, or its
    rows of X are all equal. A leaf holds a most common label of its rows.

    Every other node splits its own rows into two sides, neither empty, with the smallest average
    Gini impurity, each side weighted by its number of rows. It splits even if that is no purer than
    the node itself. Any tied label or split is right, with any threshold that divides the rows so.

    >>> grow_tree(np.array([[1.0], [2.0], [4.0]]), np.array([0, 0, 1]), 5)
    {'feature': 0, 'threshold': 3.0, 'left': {'label': 0}, 'right': {'label': 1}}
    """
    may_split = max_depth > 0 and (y != y[0]).any()
    split = best_split(X, y, np.ones(len(y)), "gini") if may_split else None
    if split is None:
        return {"label": int(np.bincount(y).argmax())}
    feature, threshold = split
    goes_left = X[:, feature] <= threshold
    return {
        "feature": feature,
        "threshold": threshold,
        "left": grow_tree(X[goes_left], y[goes_left], max_depth - 1),
        "right": grow_tree(X[~goes_left], y[~goes_left], max_depth - 1),
    }
