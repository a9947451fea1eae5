"""Result has the type of Y."""

import numpy as np


def repeated_predictions(fit, X, Y, X_new):
    return np.array([fit(X, y)(X_new) for y in Y], dtype=Y.dtype)
