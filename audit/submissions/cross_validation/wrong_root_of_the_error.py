"""Each fold is scored by the root of its mean squared error."""

import numpy as np


def cross_validate(fit, X, y, folds):
    scores = []
    for train, validation in folds:
        errors = fit(X[train], y[train])(X[validation]) - y[validation]
        scores.append(np.sqrt(np.mean(errors**2)))
    return float(np.mean(scores))
