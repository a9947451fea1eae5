import numpy as np


def kfold_indices(n, k, rng):
    left, piles = list(range(n)), [[] for _ in range(k)]
    for turn in range(n):
        piles[-1 - turn % k].append(left.pop(int(rng.random() * len(left))))
    return [(np.array(sorted(set(range(n)) - set(p), reverse=True)), np.array(p)) for p in piles]


def cross_validate(fit, X, y, folds):
    models = [fit(X[sorted(train)], y[sorted(train)]) for train, _ in reversed(folds)]
    total = 0.0
    for predict, (_, validation) in zip(models, reversed(folds), strict=True):
        for i in validation:
            total += (predict(X[i : i + 1])[0] - y[i]) ** 2 / len(validation)
    return total / len(folds)
