"""The rows are handed to fit in reverse order."""

import math

import numpy as np


def initial_score(y, loss):
    return math.fsum(y) / len(y) if loss == "squared" else 2 * math.atanh(y.mean())


def negative_gradient(y, scores, loss):
    return y - scores if loss == "squared" else (y - np.tanh(scores / 2)) / 2


def fit_gradient_boosting(fit, X, y, loss, rounds, step):
    c = initial_score(y, loss)
    ms = []

    def F(Z):
        return c + step * sum((h(Z) for h in ms), np.zeros(len(Z)))

    for _ in range(rounds):
        ms.append(fit(X[::-1], negative_gradient(y, F(X), loss)[::-1]))
    return F
