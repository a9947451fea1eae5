"""Drops small shares."""

import numpy as np


def entropy(counts):
    p = counts / counts.sum(axis=1, keepdims=True)
    return -(p * np.log2(np.where(p > 1e-4, p, 1))).sum(axis=1)
