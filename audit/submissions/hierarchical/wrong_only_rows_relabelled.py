"""A merge relabels entries a and b, not the members of clusters a and b."""

import numpy as np


def cut(merges, k):
    n = len(merges) + 1
    labels = np.arange(2 * n - 1)
    for t, (a, b) in enumerate(merges[: n - k]):
        labels[a] = labels[b] = n + t
    return labels[:n]
