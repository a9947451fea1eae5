import numpy as np


def add_bias(X):
    rows = []
    for row in X:
        rows.append([1, *row])
    return rows


def least_squares_objective(w, X, y):
    value = 0
    gradient = [0] * len(w)
    for i in range(len(X)):
        error = sum(X[i] * w) - y[i]
        value += error**2 / 2
        for j in range(len(w)):
            gradient[j] += error * X[i][j]
    return [value, gradient]


def fit_least_squares(X, y):
    # Gram-Schmidt, then back substitution.
    d = X.shape[1]
    Q, R = X.copy(), np.zeros((d, d))
    for j in range(d):
        for k in range(j):
            R[k][j] = Q[:, k].dot(Q[:, j])
            Q[:, j] -= R[k][j] * Q[:, k]
        R[j][j] = Q[:, j].dot(Q[:, j]) ** 0.5
        Q[:, j] /= R[j][j]
    w = [0] * d
    for j in reversed(range(d)):
        w[j] = (Q[:, j].dot(y) - R[j].dot(w)) / R[j][j]
    return w
