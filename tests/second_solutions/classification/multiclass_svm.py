import numpy as np


def violations(W, x, label):
    found = [(1 - W[label] @ x + W[c] @ x, c) for c in range(len(W)) if c != label]
    return [(size, c) for size, c in found if size >= 0]  # The other side of the kink.


def sum_hinge_objective(W, X, y, lam):
    value, gradient = lam / 2 * (W * W).sum(), lam * W
    for x, label in zip(X, y, strict=True):
        for size, c in violations(W, x, label):
            value += size
            gradient[c] += x
            gradient[label] -= x
    return value, gradient


def max_hinge_objective(W, X, y, lam):
    value, gradient = lam / 2 * (W * W).sum(), lam * W
    for x, label in zip(X, y, strict=True):
        if found := violations(W, x, label):
            largest = max(found)[0]
            tied = [c for size, c in found if size == largest]
            value += largest
            gradient[label] -= x
            for c in tied:
                gradient[c] += x / len(tied)
    return value, gradient


def fit_multiclass_svm(X, y, k, lam):
    # Subgradient descent, with the budget that the docstring promises is enough.
    rows = []
    for x, label in zip(X, y, strict=True):
        for c in set(range(k)) - {label}:
            row = np.zeros((k, len(x)))
            row[label], row[c] = x, -x
            rows.append(row.ravel())
    Z = np.array(rows)
    w = np.zeros(Z.shape[1])
    best, lowest = w, len(Z)
    for t in range(1, 5001):
        shortfalls = 1 - Z.dot(w)
        short = shortfalls > 0
        value = shortfalls.dot(short) + lam / 2 * w.dot(w)
        if value < lowest:
            best, lowest = w, value
        w = w - (lam * w - short.dot(Z)) / (lam * t)
    return best.reshape(k, -1)
