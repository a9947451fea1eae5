"""Asymptote from -10."""

import numpy as np


def logistic_loss(m):
    return np.where(m < -10, -m, np.log(1 + np.exp(-m)))
