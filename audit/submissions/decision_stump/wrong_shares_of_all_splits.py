"""Each side is weighted by its share of the whole table, and not of its own split."""

import numpy as np


def impurity(counts, criterion):
    p = counts / counts.sum(axis=1, keepdims=True)
    if criterion == "gini":
        return 1 - (p**2).sum(axis=1)
    return -(p * np.log2(np.where(p > 0, p, 1))).sum(axis=1)


def split_impurity(left, right, criterion):
    a, b = left.sum(), right.sum()
    return (a * impurity(left, criterion) + b * impurity(right, criterion)) / (a + b)
