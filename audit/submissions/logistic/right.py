import math

import numpy as np


def sigmoid(z):
    return (1 + np.tanh(z / 2)) / 2


def log_loss(y, p):
    return -sum(math.log(q if label else 1 - q) for label, q in zip(y, p, strict=True)) / len(y)


def logistic_objective(w, X, y, lam):
    value, gradient = lam * sum(w * w) / 2, lam * w
    for x, label in zip(X, y, strict=True):
        m = label * float(x @ w)
        value += max(-m, 0) + math.log1p(math.exp(-abs(m)))
        gradient = gradient - label * x * (1 - math.tanh(m / 2)) / 2
    return value, gradient


def fit_logistic(X, y, lam):
    w = np.zeros(X.shape[1])
    for _ in range(3000):  # Minimise the Jaakkola-Jordan quadratic bound, again and again.
        m = np.maximum(np.abs(X @ w), 1e-8)
        curvature = np.tanh(m / 2) / (2 * m)
        old, w = w, np.linalg.solve((X.T * curvature) @ X + lam * np.eye(len(w)), X.T @ y / 2)
        if np.abs(w - old).max() < 1e-9:
            break
    return w
