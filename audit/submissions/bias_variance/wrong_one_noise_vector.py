"""One vector of noise is drawn and shared by all the repeats."""

import numpy as np


def noisy_targets(truth, sigma, repeats, rng):
    return np.tile(truth + rng.normal(0, sigma, len(truth)), (repeats, 1))
