"""A leaf holds the position of its most common label among those present, not the label."""

import numpy as np


def cost(y):
    return len(y) - (np.bincount(y) ** 2).sum() / len(y)


def grow_tree(X, y, max_depth):
    labels, counts = np.unique(y, return_counts=True)
    splits = [(j, t) for j in range(X.shape[1]) for t in np.unique(X[:, j])[:-1]]
    if max_depth == 0 or len(labels) == 1 or not splits:
        return {"label": int(counts.argmax())}
    j, t = min(splits, key=lambda s: cost(y[X[:, s[0]] <= s[1]]) + cost(y[X[:, s[0]] > s[1]]))
    left = X[:, j] <= t
    return {
        "feature": j,
        "threshold": t,
        "left": grow_tree(X[left], y[left], max_depth - 1),
        "right": grow_tree(X[~left], y[~left], max_depth - 1),
    }
