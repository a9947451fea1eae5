"""The variance of the differences divides by k."""

import numpy as np
from scipy.stats import norm


def paired_z_test(a, b):
    z = np.mean(b - a) / (np.std(b - a) / np.sqrt(len(a)))
    return z, norm.sf(z)
