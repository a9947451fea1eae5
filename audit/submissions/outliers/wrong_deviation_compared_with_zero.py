"""Equal values are detected by a deviation of exactly 0, which rounding can spoil."""

import numpy as np


def z_scores(x):
    if x.std() == 0:
        return np.zeros(len(x))
    return (x - x.mean()) / x.std()
