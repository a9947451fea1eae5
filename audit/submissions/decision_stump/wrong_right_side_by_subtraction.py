"""Right by subtraction."""

import numpy as np


def entropy(counts):
    p = counts / counts.sum(axis=1, keepdims=True)
    return -(p * np.log2(np.clip(p, 1e-12, 1))).sum(axis=1)


def gini(counts):
    p = counts / counts.sum(axis=1, keepdims=True)
    return 1 - (p**2).sum(axis=1)


def split_impurity(left, right, criterion):
    f = gini if criterion == "gini" else entropy
    a, b = left.sum(axis=1), right.sum(axis=1)
    return (a * f(left) + b * f(right)) / (a + b)


def best_split(X, y, weights, criterion):
    best, score = None, np.inf
    k = y.max() + 1
    for j in range(X.shape[1]):
        v = np.unique(X[:, j])
        for t in (v[:-1] + v[1:]) / 2:
            m = X[:, j] <= t
            L = np.bincount(y[m], weights[m], k)
            R = np.bincount(y, weights, k) - L
            s = split_impurity(L[None], R[None], criterion)[0]
            if s < score:
                best, score = (j, t), s
    return best
