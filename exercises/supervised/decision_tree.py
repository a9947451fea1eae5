"""Decision trees: split the rows, then split each side again.

A tree is a dict of one of two kinds:

    a leaf     {"label": 2}
    a split    {"feature": 0, "threshold": 1.5, "left": a tree, "right": a tree}

At a split, a row x goes left if x[feature] <= threshold, and right otherwise. The depth of a tree
is the largest number of splits on the way to a leaf, so a lone leaf has depth 0.

X is an (n, d) array of floats in any units. y is (n,), with integer labels from 0 upwards, of which
some may be absent. No two values are so close that their midpoint rounds to one of them. To reuse
your search, write `from .decision_stump import best_split`.

You may use NumPy, the standard library, scipy.special, scipy.stats.mode and your earlier exercises.
Leave the arguments unchanged.

Read docs/supervised/decision_tree.md first.
"""

from typing import Any

import numpy as np

Tree = dict[str, Any]


def predict_tree(tree: Tree, X_new: np.ndarray) -> np.ndarray:
    """Return the (m,) labels of the leaves that the rows of the (m, d) array X_new reach.

    >>> tree = {"feature": 1, "threshold": 2.0, "left": {"label": 4}, "right": {"label": 0}}
    >>> predict_tree(tree, np.array([[9.0, 2.0], [0.0, 3.0]]))
    array([4, 0])
    """
    raise NotImplementedError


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
    raise NotImplementedError
