"""Clips theta."""

import numpy as np


def log_normalize(scores):
    m = scores.max(axis=1, keepdims=True)
    return scores - (m + np.log(np.exp(scores - m).sum(axis=1, keepdims=True)))


def bernoulli_log_posterior(X, y, X_new, alpha):
    n = np.bincount(y)
    C = np.array([X[y == c].sum(0) for c in range(len(n))])
    T = (C + alpha) / (n[:, None] + 2 * alpha)
    T = np.clip(T, 1e-9, 1 - 1e-9)
    return log_normalize(np.log(n / len(y)) + X_new @ np.log(T).T + (1 - X_new) @ np.log(1 - T).T)
