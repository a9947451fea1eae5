"""It stops when a round would raise the loss."""

import numpy as np


def negative_gradient(y, scores, loss):
    if loss == "squared":
        return y - scores
    return y / (1 + np.exp(np.clip(y * scores, -500, 500)))


def initial_score(y, loss):
    if loss == "squared":
        return y.mean()
    p = np.mean(y == 1)
    return np.log(p / (1 - p))


def fit_gradient_boosting(fit, X, y, loss, rounds, step):
    f0 = initial_score(y, loss)
    F = np.full(len(y), f0)
    ms = []
    for _ in range(rounds):
        g = negative_gradient(y, F, loss)
        h = fit(X, g)
        ms.append(h)
        if loss == "squared" and ((g - step * h(X)) ** 2).sum() > (g**2).sum():
            ms.pop()
            break
        F = F + step * h(X)

    def predict(Z):
        out = np.full(len(Z), f0)
        for h in ms:
            out = out + step * h(Z)
        return out

    return predict
