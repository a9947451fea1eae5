"""Weights from the loss, with the rows handed to fit in reverse order."""

import math

import numpy as np


def learner_weight(error):
    return math.atanh(1 - 2 * error) if error > 0.01 else (math.log1p(-error) - math.log(error)) / 2


def reweight(weights, y, predictions, alpha):
    w = np.where(y == predictions, weights, weights * math.exp(2 * alpha))
    return list(w / math.fsum(w))


def fit_adaboost(fit, X, y, rounds):
    F = np.zeros(len(y))
    hs = []
    al = []
    for _ in range(rounds):
        w = np.exp(-y * F - (-y * F).max())
        w /= w.sum()
        h = fit(X[::-1], y[::-1], w[::-1])
        bad = h(X) != y
        if not bad.any():
            return lambda Z: 1.0 * h(Z)
        al.append(np.log(w[~bad].sum() / w[bad].sum()) / 2)
        hs.append(h)
        F = F + al[-1] * h(X)
    return lambda Z: np.array(al) @ np.array([h(Z) for h in hs])
