"""New rows are predicted by the base models of the last fold."""

import numpy as np


def fit_stacking(fits, fit_meta, X, y, folds):
    Z = np.zeros((len(y), len(fits)))
    for train, validation in folds:
        models = [fit(X[train], y[train]) for fit in fits]
        Z[validation] = np.column_stack([model(X[validation]) for model in models])
    meta = fit_meta(Z, y)
    return lambda X_new: meta(np.column_stack([model(X_new) for model in models]))
