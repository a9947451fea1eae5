"""Distances by their definition, which has none of the cancellation of the expanded form."""

import numpy as np

#: Squared distances closer than this count as tied, since rounding may order them either way.
TIE = 1e-9


def squared_euclidean(A, B):
    return ((A[:, None] - B) ** 2).sum(axis=2)


def manhattan(A, B):
    return np.abs(A[:, None] - B).sum(axis=2)


def has_tie_at(distances, k):
    """Whether, in any row, the k-th smallest distance ties with the next."""
    ordered = np.sort(distances, axis=1)
    return k < ordered.shape[1] and bool((ordered[:, k] - ordered[:, k - 1] < 1000 * TIE).any())
