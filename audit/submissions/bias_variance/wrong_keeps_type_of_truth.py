"""Keeps the type of truth."""

import numpy as np


def noisy_targets(truth, sigma, repeats, rng):
    Y = np.tile(truth, (repeats, 1))
    Y[:] = Y + rng.normal(0, sigma, Y.shape)
    return Y
