import math

import numpy as np


def sigmoid(z):
    return 1 / (1 + np.exp(-z))


def log_loss(y, p):
    total = 0
    for label, probability in zip(y, p, strict=True):
        total -= math.log(probability) if label == 1 else math.log(1 - probability)
    return total / len(y)


def logistic_objective(w, X, y, lam):
    value, gradient = lam / 2 * sum(w * w), lam * w
    for i in range(len(y)):
        margin = y[i] * sum(X[i] * w)
        value += -margin if margin < -40 else math.log(1 + math.exp(-margin))
        gradient = gradient - y[i] * sigmoid(-margin) * X[i]
    return value, gradient


def fit_logistic(X, y, lam):
    # Gradient descent from a random start, with the budget that the docstring promises is enough.
    step = 1 / (np.linalg.norm(X, 2) ** 2 / 4 + lam)
    w = np.random.default_rng().normal(size=X.shape[1]) / 100
    for _ in range(5000):
        gradient = X.T @ (sigmoid(X @ w) - (y == 1)) + lam * w
        if max(abs(gradient)) < 1e-5:
            break
        w -= step * gradient
    return w
