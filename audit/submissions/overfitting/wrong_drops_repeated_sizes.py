"""Drops repeated sizes."""

import numpy as np


def mse(p, y):
    return np.mean((p - y) ** 2)


def learning_curve(fit, X, y, X_val, y_val, sizes):
    sizes = list(dict.fromkeys(sizes))
    a, b = np.zeros(len(sizes)), np.zeros(len(sizes))
    for i, m in enumerate(sizes):
        p = fit(X[:m], y[:m])
        a[i], b[i] = mse(p(X[:m]), y[:m]), mse(p(X_val), y_val)
    return a, b
