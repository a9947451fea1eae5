"""Skips copies that equal the originals."""

import numpy as np


def augment(transforms, X, y):
    parts = [X] + [Z for t in transforms if not np.array_equal(Z := t(X), X)]
    return np.concatenate(parts), np.tile(y, len(parts))
