"""Moves every entry by t, even past zero."""

import numpy as np


def prox_l1(z, t):
    return np.sign(z) * (np.abs(z) - t)
