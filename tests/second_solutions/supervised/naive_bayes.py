import math
from functools import reduce

import numpy as np


def log_normalize(scores):
    return [[score - reduce(np.logaddexp, row) for score in row] for row in scores]


def log_posterior(X, y, X_new, log_likelihood_for):
    scores = [[] for _ in X_new]
    for label in sorted(set(y)):
        rows = [row for row, own in zip(X.tolist(), y, strict=True) if own == label]
        log_likelihood = log_likelihood_for(list(zip(*rows, strict=True)))
        for i, row in enumerate(X_new.tolist()):
            scores[i].append(math.log(len(rows)) + log_likelihood(row))
    return log_normalize(scores)


def bernoulli_log_posterior(X, y, X_new, alpha):
    def log_likelihood_for(columns):
        def log_likelihood(row):
            total = 0
            for value, column in zip(row, columns, strict=True):
                theta = (sum(column) + alpha) / (len(column) + 2 * alpha)
                total += math.log(theta if value else 1 - theta)
            return total

        return log_likelihood

    return log_posterior(X, y, X_new, log_likelihood_for)


def multinomial_log_posterior(X, y, X_new, alpha):
    def log_likelihood_for(columns):
        words = sum(map(sum, columns)) + alpha * len(columns)

        def log_likelihood(row):
            total = math.lgamma(sum(row) + 1)
            for count, column in zip(row, columns, strict=True):
                total += count * math.log((sum(column) + alpha) / words) - math.lgamma(count + 1)
            return total

        return log_likelihood

    return log_posterior(X, y, X_new, log_likelihood_for)


def gaussian_log_posterior(X, y, X_new):
    def log_likelihood_for(columns):
        def log_likelihood(row):
            total = 0
            for value, column in zip(row, columns, strict=True):
                mean = sum(column) / len(column)
                variance = sum(x * x for x in column) / len(column) - mean * mean
                total -= math.log(variance) / 2 + (value - mean) ** 2 / (2 * variance)
            return total

        return log_likelihood

    return log_posterior(X, y, X_new, log_likelihood_for)
