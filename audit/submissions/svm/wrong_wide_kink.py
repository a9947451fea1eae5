"""Margins near 1 count as the kink."""

import numpy as np


def svm_objective(w, X, y, lam):
    m = y * (X @ w)
    on = m < 1 + 1e-6
    return np.maximum(0, 1 - m).sum() + lam / 2 * w @ w, lam * w - X[on].T @ y[on]
