"""Z takes the type of X."""

import numpy as np


def out_of_fold_predictions(fits, X, y, folds):
    Z = np.zeros((len(y), len(fits)), X.dtype)
    for tr, va in folds:
        for b, fit in enumerate(fits):
            Z[va, b] = fit(X[tr], y[tr])(X[va])
    return Z
