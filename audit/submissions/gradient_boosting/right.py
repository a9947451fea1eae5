import math
import statistics

import numpy as np


def initial_score(y, loss):
    if loss == "squared":
        return statistics.fmean(y)
    return 2 * math.atanh(statistics.fmean(y))


def negative_gradient(y, scores, loss):
    if loss == "squared":
        return np.array([a - b for a, b in zip(y, scores, strict=True)])
    return (y - np.tanh(scores / 2)) / 2


def fit_gradient_boosting(fit, X, y, loss, rounds, step):
    start, models = initial_score(y, loss), []

    def score(X_new):
        total = np.zeros(len(X_new))
        for model in reversed(models):
            total += model(X_new)
        return start + step * total

    while len(models) < rounds:
        models.append(fit(X.copy(), negative_gradient(y, score(X), loss)))
    return score
