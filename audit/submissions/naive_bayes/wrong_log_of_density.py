"""Computes each density before its logarithm, so a distant value underflows."""

import numpy as np
from scipy.special import log_softmax


def gaussian_log_posterior(X, y, X_new):
    scores = []
    for c in np.unique(y):
        mean, var = X[y == c].mean(axis=0), X[y == c].var(axis=0)
        density = np.exp(-((X_new - mean) ** 2) / (2 * var)) / np.sqrt(2 * np.pi * var)
        scores.append(np.log(np.mean(y == c)) + np.log(density + 1e-300).sum(axis=1))
    return log_softmax(np.array(scores).T, axis=1)
