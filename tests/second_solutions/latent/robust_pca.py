import math

import numpy as np
from scipy.optimize import minimize


def robust_pca_objective(Z, W, X, delta):
    value, dZ, dW = 0, np.zeros(Z.shape), np.zeros(W.shape)
    for i in range(X.shape[0]):
        for j in range(X.shape[1]):
            r = Z[i].dot(W[:, j]) - X[i, j]
            loss = math.sqrt(r * r + delta * delta)
            value += loss
            dZ[i] += r / loss * W[:, j]
            dW[:, j] += r / loss * Z[i]
    return value, [dZ, dW]


def weighted_coordinates(W, X, weights):
    Z = []
    for i in range(len(X)):
        V = np.diag(weights[i])
        Z.append(np.linalg.inv(W @ V @ W.T) @ W @ V @ X[i])
    return Z


def fit_robust_pca(X, k, delta, rng):
    # Both factors at once, by a general minimiser.
    n, d = X.shape

    def unpack(v):
        return v[: n * k].reshape(n, k), v[n * k :].reshape(k, d)

    def f(v):
        Z, W = unpack(v)
        R = Z @ W - X
        losses = np.sqrt(R**2 + delta**2)
        return losses.sum(), np.append((R / losses) @ W.T, Z.T @ (R / losses))

    return unpack(minimize(f, rng.normal(0, 0.1, k * (n + d)), jac=True, method="L-BFGS-B").x)
