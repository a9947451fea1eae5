import statistics

import numpy as np


def standardize(X, X_new):
    columns = []
    for old, new in zip(X.T.tolist(), X_new.T.tolist(), strict=True):
        centre = statistics.mean(old)
        spread = statistics.pstdev(old) if len(set(old)) > 1 else 1
        columns.append([(value - centre) / spread for value in new])
    return np.array(columns).T


def min_max_scale(X, X_new):
    ordered = np.sort(X, axis=0).astype(float)
    factor = np.array([1 / (b - a) if b > a else 1 for a, b in ordered[[0, -1]].T])
    return X_new * factor - ordered[0] * factor
