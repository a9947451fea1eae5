"""Float edges lose the last row."""

import numpy as np


def kfold_indices(n, k, rng):
    order = rng.permutation(n)
    parts = [order[int(i * (n / k)) : int((i + 1) * (n / k))] for i in range(k)]
    return [(np.setdiff1d(order, p), p) for p in parts]
