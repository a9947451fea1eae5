"""A mask drops repeated training rows."""

import numpy as np


def cross_validate(fit, X, y, folds):
    e = []
    for tr, va in folds:
        p = fit(X[np.unique(tr)], y[np.unique(tr)])
        e.append(np.mean((p(X[va]) - y[va]) ** 2))
    return sum(e) / len(e)
