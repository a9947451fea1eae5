"""A perfect model is added to the earlier ones with alpha 1, and not returned alone."""

import numpy as np


def fit_adaboost(fit, X, y, rounds):
    weights, members = np.full(len(y), 1 / len(y)), []
    for _ in range(rounds):
        h = fit(X, y, weights)
        error = weights[h(X) != y].sum()
        if error == 0:
            members.append((1.0, h))
            break
        alpha = np.log((1 - error) / error) / 2
        members.append((alpha, h))
        weights = weights * np.exp(-alpha * y * h(X))
        weights /= weights.sum()
    return lambda X_new: sum(alpha * h(X_new) for alpha, h in members)
