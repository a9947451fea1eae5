"""The distances are not squared."""

import numpy as np


def squared_distances(A, B):
    return np.linalg.norm(A[:, None] - B[None], axis=2)
