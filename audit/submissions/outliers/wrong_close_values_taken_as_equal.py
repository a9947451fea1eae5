"""Values that are relatively close all score 0."""

import numpy as np


def z_scores(x):
    if np.allclose(x, x[0], atol=0):
        return np.zeros(len(x))
    return (x - x.mean()) / x.std()
