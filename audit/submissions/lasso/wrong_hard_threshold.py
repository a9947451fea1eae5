"""Small entries become 0, but the others do not move."""

import numpy as np


def soft_threshold(z, t):
    return np.where(np.abs(z) > t, z, 0.0)
