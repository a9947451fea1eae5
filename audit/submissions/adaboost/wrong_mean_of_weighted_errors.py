"""The weighted mistakes are averaged, though the weights already sum to 1."""

import numpy as np


def fit_adaboost(fit, X, y, rounds):
    weights, members = np.full(len(y), 1 / len(y)), []
    for _ in range(rounds):
        h = fit(X, y, weights)
        error = np.mean(weights * (h(X) != y))
        if error == 0:
            return h
        alpha = np.log((1 - error) / error) / 2
        members.append((alpha, h))
        weights = weights * np.exp(-alpha * y * h(X))
        weights /= weights.sum()
    return lambda X_new: sum(alpha * h(X_new) for alpha, h in members)
