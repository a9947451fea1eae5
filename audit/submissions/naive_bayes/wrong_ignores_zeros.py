"""Leaves out the features that are 0."""

import numpy as np
from scipy.special import log_softmax


def bernoulli_log_posterior(X, y, X_new, alpha):
    scores = np.zeros((len(X_new), y.max() + 1))
    for c in range(y.max() + 1):
        rows = X[y == c]
        theta = (rows.sum(axis=0) + alpha) / (len(rows) + 2 * alpha)
        scores[:, c] = np.log(len(rows) / len(X)) + X_new @ np.log(theta)
    return log_softmax(scores, axis=1)
