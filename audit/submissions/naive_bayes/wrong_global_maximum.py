"""Shifts by the maximum of the whole array, not of each row."""

import numpy as np


def log_normalize(scores):
    shifted = scores - scores.max()
    return shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))
