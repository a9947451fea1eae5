"""Scaling by two."""

import numpy as np


def double(x):
    """Return 2x."""
    return x + x


def total(x):
    """Return the sum of the entries."""
    return float(np.ones(len(x)) @ x)
