"""It trains on everything outside the validation rows, not on the train rows that it was given."""

import numpy as np


def cross_validate(fit, X, y, folds):
    scores = []
    for _, validation in folds:
        predict = fit(np.delete(X, validation, axis=0), np.delete(y, validation))
        scores.append(np.mean((predict(X[validation]) - y[validation]) ** 2))
    return float(np.mean(scores))
