"""The classes are counted by weight, but the two sides are averaged by their numbers of rows."""

import numpy as np


def impurity(counts, criterion):
    p = counts[counts > 0] / counts.sum()
    return 1 - p @ p if criterion == "gini" else -p @ np.log2(p)


def best_split(X, y, weights, criterion):
    best, lowest = None, np.inf
    for j in range(X.shape[1]):
        for t in np.unique(X[:, j])[:-1]:
            left = X[:, j] <= t
            cost = sum(
                side.mean() * impurity(np.bincount(y[side], weights[side]), criterion)
                for side in (left, ~left)
            )
            if cost < lowest:
                best, lowest = (j, t), cost
    return best
