"""The mean prediction takes the type of y."""

import numpy as np


def fit_bagging(fit, X, y, samples):
    models = [fit(X[s], y[s]) for s in samples]
    return lambda Z: np.mean([m(Z) for m in models], axis=0).astype(y.dtype)
