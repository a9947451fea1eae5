"""The labels are stored as uint8."""

import numpy as np


def assign(X, centers):
    d = (X**2).sum(1)[:, None] - 2 * X @ centers.T + (centers**2).sum(1)
    return d.argmin(1).astype(np.uint8)
