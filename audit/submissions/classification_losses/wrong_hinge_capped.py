"""Clips at 1e6."""

import numpy as np


def hinge_loss(m):
    return np.clip(1 - m, 0, 1e6)
