"""Scales the rows by the weights and not by their roots, which squares the weights."""

import numpy as np


def weighted_coordinates(W, X, weights):
    return np.array([np.linalg.lstsq((W * v).T, x * v)[0] for x, v in zip(X, weights, strict=True)])
