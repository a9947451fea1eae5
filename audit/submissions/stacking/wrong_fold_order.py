"""The predictions are stacked in the order of the folds, and not of the rows."""

import numpy as np


def out_of_fold_predictions(fits, X, y, folds):
    return np.vstack([np.column_stack([f(X[t], y[t])(X[v]) for f in fits]) for t, v in folds])
