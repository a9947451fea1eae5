import numpy as np


def svm_objective(w, X, y, lam):
    value, gradient = lam / 2 * sum(w * w), lam * w
    for i in range(len(y)):
        margin = y[i] * sum(X[i] * w)
        if margin <= 1:  # The other side of the kink from the reference.
            value += 1 - margin
            gradient = gradient - y[i] * X[i]
    return value, gradient


def fit_svm(X, y, lam):
    # Subgradient descent, with the budget that the docstring promises is enough.
    Z = X * y[:, None]
    w = np.zeros(X.shape[1])
    best, lowest = w, len(y)
    for t in range(1, 5001):
        shortfalls = 1 - Z.dot(w)
        short = shortfalls > 0
        value = shortfalls.dot(short) + lam / 2 * w.dot(w)
        if value < lowest:
            best, lowest = w, value
        w = w - (lam * w - short.dot(Z)) / (lam * t)
    return best


def support_vectors(w, X, y, tolerance):
    return [i for i in reversed(range(len(y))) if y[i] * sum(X[i] * w) - 1 <= tolerance]
