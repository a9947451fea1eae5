import statistics

import numpy as np


def bootstrap_samples(n, B, rng):
    counts = rng.multinomial(n, [1 / n] * n, size=B)
    return np.array([np.repeat(np.arange(n), row)[::-1] for row in counts])


def majority_vote(votes):
    return np.array([max(statistics.multimode(column)) for column in votes.T.tolist()])


class Bag:
    def __init__(self, models):
        self.models = models

    def __call__(self, X_new):
        return np.array([statistics.fmean(m(x[None])[0] for m in self.models) for x in X_new])


def fit_bagging(fit, X, y, samples):
    models = []
    for sample in samples[::-1]:
        times = np.bincount(sample, minlength=len(y))
        models.append(fit(np.repeat(X, times, axis=0), np.repeat(y, times)))
    return Bag(models)


def out_of_bag_error(fit, X, y, samples):
    guesses = {}
    for sample in samples.tolist():
        absent = sorted(set(range(len(y))) - set(sample))
        if absent:
            for i, guess in zip(absent, fit(X[sample], y[sample])(X[absent]), strict=True):
                guesses.setdefault(i, []).append(guess)
    return statistics.fmean((statistics.fmean(g) - y[i]) ** 2 for i, g in guesses.items())
