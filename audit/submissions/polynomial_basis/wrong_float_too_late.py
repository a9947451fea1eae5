"""Converts to floats after the integer powers have overflowed."""

import numpy as np


def polynomial_basis(x, degree):
    Z = np.zeros((len(x), degree + 1))
    for j in range(degree + 1):
        Z[:, j] = x**j
    return Z
