"""A node with only two rows is made a leaf, even if they could be told apart."""

import numpy as np


def cost(y):
    return len(y) - (np.bincount(y) ** 2).sum() / len(y)


def grow_tree(X, y, max_depth):
    splits = [(j, t) for j in range(X.shape[1]) for t in np.unique(X[:, j])[:-1]]
    if max_depth == 0 or len(set(y)) == 1 or len(y) <= 2 or not splits:
        return {"label": int(np.bincount(y).argmax())}
    j, t = min(splits, key=lambda s: cost(y[X[:, s[0]] <= s[1]]) + cost(y[X[:, s[0]] > s[1]]))
    left = X[:, j] <= t
    return {
        "feature": j,
        "threshold": t,
        "left": grow_tree(X[left], y[left], max_depth - 1),
        "right": grow_tree(X[~left], y[~left], max_depth - 1),
    }
