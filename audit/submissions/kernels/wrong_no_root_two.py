"""Lists the monomials without their factors of the square root of 2."""

import numpy as np


def quadratic_features(A):
    d = A.shape[1]
    products = [A[:, i] * A[:, j] for i in range(d) for j in range(i, d)]
    return np.column_stack([np.ones(len(A)), A, *products])
