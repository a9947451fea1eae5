"""Each swap of the shuffle may pick any position."""

import numpy as np


def sample_features(d, k, rng):
    a = np.arange(d)
    for i in range(k):
        j = rng.integers(d)
        a[i], a[j] = a[j], a[i]
    return a[:k]
