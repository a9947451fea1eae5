"""Learning methods to hand to learner code, as fit(X, y) -> predict.

A failure prints their source, so each is short and needs only NumPy.
"""

import numpy as np


def fit_mean(X, y):
    return lambda X_new: np.full(len(X_new), y.mean())


def fit_line(X, y):
    w = np.linalg.solve(X.T @ X + np.eye(X.shape[1]), X.T @ y)  # Ridge with lam = 1.
    return lambda X_new: X_new @ w


def fit_nearest(X, y):
    return lambda X_new: y[((X_new[:, None] - X) ** 2).sum(axis=2).argmin(axis=1)]
