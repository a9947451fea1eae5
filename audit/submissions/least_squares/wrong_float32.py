"""The array with the bias column is in single precision."""

import numpy as np


def add_bias(X):
    Z = np.ones((len(X), X.shape[1] + 1), dtype=np.float32)
    Z[:, 1:] = X
    return Z
