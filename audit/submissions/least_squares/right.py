import numpy as np


def add_bias(X):
    return np.array([[1.0, *row] for row in X])


def least_squares_objective(w, X, y):
    gram, moment = X.T @ X, X.T @ y
    return w @ gram @ w / 2 - w @ moment + y @ y / 2, gram @ w - moment


def fit_least_squares(X, y):
    Q = np.column_stack([X, y]).astype(float)
    d = X.shape[1]
    R = np.zeros((d, d + 1))
    for j in range(d):
        R[j, j] = np.sqrt(Q[:, j] @ Q[:, j])
        Q[:, j] /= R[j, j]
        R[j, j + 1 :] = Q[:, j] @ Q[:, j + 1 :]
        Q[:, j + 1 :] -= np.outer(Q[:, j], R[j, j + 1 :])
    w = np.zeros(d)
    for j in reversed(range(d)):
        w[j] = (R[j, d] - R[j, :d] @ w) / R[j, j]
    return w
