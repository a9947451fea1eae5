"""A class with a count of 0 makes the entropy nan."""

import numpy as np


def entropy(counts):
    p = counts / counts.sum(axis=1, keepdims=True)
    return -np.sum(p * np.log2(p), axis=1)
