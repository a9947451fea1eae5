"""Puts the column of ones last."""

import numpy as np


def add_bias(X):
    return np.c_[X, np.ones(len(X))]
