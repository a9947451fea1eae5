"""A margin of exactly 0 is not counted as an error."""

import numpy as np


def zero_one_loss(m):
    return np.where(m < 0, 1.0, 0.0)
