import math

import numpy as np


def ridge_objective(w, X, y, lam):
    terms, gradient = [lam * v * v for v in w], lam * w
    for x, target in zip(X, y, strict=True):
        error = math.fsum(x * w) - target
        terms.append(error * error)
        gradient = gradient + error * x
    return math.fsum(terms) / 2, gradient


def fit_ridge(X, y, lam):
    w, P = np.zeros(X.shape[1]), np.eye(X.shape[1]) / lam
    for x, target in zip(X, y, strict=True):  # Recursive least squares.
        gain = P @ x / (1 + x @ P @ x)
        w = w + gain * (target - x @ w)
        P = P - np.outer(gain, x @ P)
    return w
