import numpy as np


def ridge_objective(w, X, y, lam):
    value = 0
    gradient = [lam * weight for weight in w]
    for row, target in zip(X, y, strict=True):
        error = sum(row * w) - target
        value += 0.5 * error**2
        for j in range(len(w)):
            gradient[j] += error * row[j]
    for weight in w:
        value += lam / 2 * weight**2
    return [value, gradient]


def fit_ridge(X, y, lam):
    # The dual form inverts an n by n matrix.
    K = X.dot(X.T)
    for i in range(len(X)):
        K[i][i] += lam
    return list(X.T.dot(np.linalg.inv(K).dot(y)))
