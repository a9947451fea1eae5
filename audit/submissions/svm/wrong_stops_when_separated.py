"""The descent stops as soon as no margin is below 1."""

import numpy as np


def fit_svm(X, y, lam):
    w = best = np.zeros(X.shape[1])
    lowest = np.inf
    for t in range(1, 5001):
        m = y * (X @ w)
        value = np.maximum(0, 1 - m).sum() + lam / 2 * w @ w
        if value < lowest:
            best, lowest = w, value
        if m.min() >= 1:
            break
        w = w - (lam * w - (y * (m < 1)) @ X) / (lam * t)
    return best
