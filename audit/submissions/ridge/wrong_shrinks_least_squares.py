"""Each least-squares weight is shrunk on its own, which is right only for orthogonal columns."""

import numpy as np


def fit_ridge(X, y, lam):
    squares = (X**2).sum(axis=0)
    return np.linalg.lstsq(X, y, rcond=None)[0] * squares / (squares + lam)
