"""Floors the deviation."""

import numpy as np
from scipy import stats


def paired_z_test(a, b):
    d = b - a
    z = d.mean() / (max(d.std(ddof=1), 1e-15) / np.sqrt(len(d)))
    return z, 1 - stats.norm.cdf(z)
