"""The largest score of the whole array is subtracted, not that of each row."""

import numpy as np


def softmax(Z):
    e = np.exp(Z - np.max(Z))
    return e / e.sum(axis=1, keepdims=True)
