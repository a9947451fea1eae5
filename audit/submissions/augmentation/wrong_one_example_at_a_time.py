"""Transforms one example at a time."""

import numpy as np


def augment(transforms, X, y):
    return np.concatenate([X] + [np.array([t(x) for x in X]) for t in transforms]), np.tile(
        y, len(transforms) + 1
    )
