import math

import numpy as np


def log_total(row):
    top = max(row)
    return top + math.log(sum(math.exp(score - top) for score in row))


def softmax(Z):
    return [[math.exp(score - log_total(row)) for score in row] for row in Z]


def softmax_objective(W, X, y, lam):
    value, gradient = lam / 2 * (W * W).sum(), lam * W
    for x, label in zip(X, y, strict=True):
        scores = W @ x
        value += log_total(scores) - scores[label]
        for c, p in enumerate(softmax([scores])[0]):
            gradient[c] += (p - (c == label)) * x
    return value, gradient


def fit_softmax(X, y, k, lam):
    # Gradient descent from a random start, with the budget that the docstring promises is enough.
    step = 1 / (np.linalg.norm(X, 2) ** 2 / 2 + lam)
    W = np.random.default_rng().normal(size=(k, X.shape[1])) / 100
    targets = np.eye(k)[y].T
    for _ in range(5000):
        powers = np.exp(W @ X.T)
        gradient = (powers / powers.sum(axis=0) - targets) @ X + lam * W
        if abs(gradient).max() < 1e-5:
            break
        W -= step * gradient
    return W
