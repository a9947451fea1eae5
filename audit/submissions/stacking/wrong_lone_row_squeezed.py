"""The prediction for a lone row loses its axis."""

import numpy as np


def fit_blending(fits, fit_meta, X, y, train, holdout):
    ms = [f(X[train], y[train]) for f in fits]
    meta = fit_meta(np.column_stack([m(X[holdout]) for m in ms]), y[holdout])
    return lambda N: meta(np.column_stack([m(N) for m in ms])).squeeze()
