"""Only misclassified examples enter the subgradient."""

import numpy as np


def svm_objective(w, X, y, lam):
    m = y * (X @ w)
    return np.maximum(0, 1 - m).sum() + lam / 2 * w @ w, lam * w - X[m < 0].T @ y[m < 0]
