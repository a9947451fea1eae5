"""The last fold takes all the rows that are left over."""

import numpy as np


def kfold_indices(n, k, rng):
    order, size, folds = rng.permutation(n), n // k, []
    for i in range(k):
        start, stop = i * size, (i + 1) * size if i < k - 1 else n
        folds.append((np.concatenate([order[:start], order[stop:]]), order[start:stop]))
    return folds
