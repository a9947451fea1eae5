"""The variance is the mean square minus the squared mean."""

import numpy as np


def z_scores(x):
    if np.all(x == x[0]):
        return np.zeros(len(x))
    return (x - x.mean()) / np.sqrt((x * x).mean() - x.mean() ** 2)
