"""Objectives to hand to learner code, through functools.partial. Each returns (value, gradient).

A failure prints their source, so each is short and needs only NumPy.
"""

import numpy as np


def quadratic(w, H, centre):
    gradient = H @ (w - centre)
    return (w - centre) @ gradient / 2, gradient


def logistic(w, X, y, lam):
    margins = y * (X @ w)
    value = np.logaddexp(0, -margins).sum() + lam / 2 * (w @ w)
    return value, lam * w - X.T @ (y * (1 - np.tanh(margins / 2)) / 2)


def sigmoid_squares(w, X, y):
    miss = (1 - np.tanh(y * (X @ w) / 2)) / 2  # 1 - sigmoid(margin)
    return miss @ miss, -2 * X.T @ (y * miss**2 * (1 - miss))
