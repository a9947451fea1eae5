"""A node whose targets are only close, by np.allclose, is made a leaf."""

import numpy as np


def fit_random_tree(best_split, X, y, k, depth, rng):
    split = None
    if depth > 0 and not np.allclose(y, y[0]):
        split = best_split(X, y, rng.choice(X.shape[1], k, replace=False))
    if split is None:
        return lambda X_new: np.full(len(X_new), y.mean())
    j, t = split
    mask = X[:, j] <= t
    left = fit_random_tree(best_split, X[mask], y[mask], k, depth - 1, rng)
    right = fit_random_tree(best_split, X[~mask], y[~mask], k, depth - 1, rng)
    return lambda X_new: np.where(X_new[:, j] <= t, left(X_new), right(X_new))
