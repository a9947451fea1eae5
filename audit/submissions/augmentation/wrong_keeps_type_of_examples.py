"""Keeps the type of X."""

import numpy as np


def augment(transforms, X, y):
    return np.concatenate([X] + [t(X).astype(X.dtype) for t in transforms]), np.tile(
        y, len(transforms) + 1
    )
