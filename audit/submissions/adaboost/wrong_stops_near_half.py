"""It gives up at an error of 0.499."""

import numpy as np


def reweight(weights, y, predictions, alpha):
    w = weights * np.exp(-alpha * y * predictions)
    return w / w.sum()


def learner_weight(error):
    return 0.5 * np.log((1 - error) / error)


def fit_adaboost(fit, X, y, rounds):
    w = np.ones(len(y)) / len(y)
    ms = []
    for _ in range(rounds):
        h = fit(X, y, w)
        p = h(X)
        e = w[p != y].sum()
        if e == 0:
            return h
        a = learner_weight(e)
        ms.append((a, h))
        if e >= 0.499:
            break
        w = reweight(w, y, p, a)
    return lambda Z: sum(a * h(Z) for a, h in ms)
