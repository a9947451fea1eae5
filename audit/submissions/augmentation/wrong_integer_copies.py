"""The copies keep the type of X, so that changes to integers are cut off."""

import numpy as np


def symmetric_copies(X, y, sigma):
    d = X.shape[1]
    blocks = []
    for j in range(d):
        for sign in (1, -1):
            block = X.copy()
            block[:, j] = block[:, j] + sign * sigma * np.sqrt(d)
            blocks.append(block)
    return np.vstack(blocks), np.tile(y, 2 * d)
