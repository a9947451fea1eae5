"""Evens out the sizes of the batches with np.array_split."""

import numpy as np


def epoch_batches(n, batch_size, rng):
    return np.array_split(rng.permutation(n), int(np.ceil(n / batch_size)))
