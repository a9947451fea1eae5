"""The base models are kept in a generator, so the predictor works only once."""

import numpy as np


def fit_stacking(fits, fit_meta, X, y, folds):
    Z = np.zeros((len(y), len(fits)))
    for train, validation in folds:
        Z[validation] = np.column_stack([f(X[train], y[train])(X[validation]) for f in fits])
    meta = fit_meta(Z, y)
    models = iter([fit(X, y) for fit in fits])
    return lambda X_new: meta(np.column_stack([model(X_new) for model in models]))
