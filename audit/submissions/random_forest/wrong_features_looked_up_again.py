"""The feature that best_split returns is taken for a position among the drawn features."""

import numpy as np


def fit_random_tree(best_split, X, y, k, depth, rng):
    split = None
    if depth > 0:
        features = rng.choice(X.shape[1], k, replace=False)
        split = best_split(X, y, features)
    if split is None:
        return lambda X_new: np.full(len(X_new), y.mean())
    j, t = features[split[0]], split[1]
    mask = X[:, j] <= t
    left = fit_random_tree(best_split, X[mask], y[mask], k, depth - 1, rng)
    right = fit_random_tree(best_split, X[~mask], y[~mask], k, depth - 1, rng)
    return lambda X_new: np.where(X_new[:, j] <= t, left(X_new), right(X_new))
