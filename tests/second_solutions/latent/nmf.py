import numpy as np


def nmf_objective(Z, W, X):
    value, dZ, dW = 0, np.zeros(Z.shape), np.zeros(W.shape)
    for i in range(len(X)):
        for j in range(len(X[0])):
            error = Z[i].dot(W[:, j]) - X[i][j]
            value += error**2 / 2
            dZ[i] += error * W[:, j]
            dW[:, j] += error * Z[i]
    return [value, [dZ.tolist(), dW.tolist()]]


def update_factors(Z, W, X):
    new_W, new_Z = W.copy(), Z.copy()
    for j in range(W.shape[1]):
        new_W[:, j] *= Z.T.dot(X[:, j]) / (Z.T.dot(Z.dot(W[:, j])) + 1e-9)
    for i in range(len(Z)):
        new_Z[i] *= new_W.dot(X[i]) / (new_W.dot(Z[i].dot(new_W)) + 1e-9)
    return new_Z, new_W


def fit_nmf(X, k, rng):
    # Projected gradient descent, on each factor in turn.
    size = np.sqrt(X.mean() / k)
    W = size * abs(rng.normal(size=(k, X.shape[1])))
    Z = size * abs(rng.normal(size=(len(X), k)))
    for _ in range(400):
        W = np.maximum(W - Z.T @ (Z @ W - X) / np.linalg.norm(Z.T @ Z), 0)
        Z = np.maximum(Z - (Z @ W - X) @ W.T / np.linalg.norm(W @ W.T), 0)
    return Z, W
