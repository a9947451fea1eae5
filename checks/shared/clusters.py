"""Inputs and comparisons for methods that group rows."""

import numpy as np

from checks.shared.distances import squared_euclidean


def partition(labels):
    """The labels renumbered in order of first appearance, so that equal groupings are equal."""
    numbers = {}
    return np.array([numbers.setdefault(label, len(numbers)) for label in np.ravel(labels)], int)


def groups(labels):
    """The rows that share each label, to show in a failure."""
    labels = partition(labels)
    return [np.flatnonzero(labels == label).tolist() for label in np.unique(labels)]


def euclidean(A, B):
    return np.sqrt(squared_euclidean(A, B))


def untied_points(draw, n, d):
    """n different rows, of which no two pairs are equally far apart."""
    spread = 3.0
    while True:
        X = draw.rounded(spread * draw.rng.standard_normal((n, d)))
        gaps = np.diff(np.sort(euclidean(X, X)[np.triu_indices(n, 1)]), prepend=0)
        if (gaps > 1e-5 * spread).all():
            return X
        spread *= 1.5
