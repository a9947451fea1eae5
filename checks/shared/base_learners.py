"""Stumps and trees for ensembles to combine.

Among nearly equal splits each takes the first, so rounding in a learner's code changes nothing.
Nor does the order of the rows.
"""

import numpy as np


def best_split(X, y, features):
    features = np.sort(list(features))
    order = X[:, features].argsort(axis=0)
    values = X[order, features]
    sums, left = (y - y.mean())[order].cumsum(axis=0)[:-1], np.arange(1, len(y))[:, None]
    gains = np.where(values[:-1] < values[1:], sums**2 / (left * (len(y) - left)), -1)
    if not (gains >= 0).any():
        return None
    row, column = np.argwhere(gains >= gains.max() * (1 - 1e-9))[0]
    return int(features[column]), float(values[row : row + 2, column].mean())


def fit_tree(X, y, depth=2):
    split = best_split(X, y, range(X.shape[1])) if depth else None
    if split is None:
        return lambda X_new: np.full(len(X_new), y.mean())
    j, threshold = split
    low = X[:, j] <= threshold
    left, right = fit_tree(X[low], y[low], depth - 1), fit_tree(X[~low], y[~low], depth - 1)
    return lambda X_new: np.where(X_new[:, j] <= threshold, left(X_new), right(X_new))


def fit_weighted_stump(X, y, weights):
    order = np.lexsort(X.T)
    X, y, weights = X[order], y[order], weights[order]
    # agreement[i, j] is 1 - 2 * error for the rule "+1 if feature j is at most X[i, j]".
    agreement = np.where(X[:, :, None] >= X.T, 1, -1) @ (weights * y) / weights.sum()
    i, j = np.argwhere(np.abs(agreement) >= np.abs(agreement).max() - 1e-9)[0]
    sign = -1.0 if agreement[i, j] < -1e-9 else 1.0
    return lambda X_new: np.where(X_new[:, j] <= X[i, j], sign, -sign)


def average(models):
    return lambda X_new: sum(predict(X_new) for predict in models) / len(models)
