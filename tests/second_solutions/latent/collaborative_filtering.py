import math

import numpy as np


def ratings_objective(Z, W, a, b, X, lam):
    value = lam / 2 * (np.sum(Z**2) + np.sum(W**2) + np.sum(a**2) + np.sum(b**2))
    dZ, dW, da, db = lam * Z, lam * W, lam * a, lam * b
    for i in range(len(a)):
        for j in range(len(b)):
            if not math.isnan(X[i, j]):
                error = a[i] + b[j] + Z[i].dot(W[:, j]) - X[i, j]
                value += error**2 / 2
                dZ[i] += error * W[:, j]
                dW[:, j] += error * Z[i]
                da[i] += error
                db[j] += error
    return value, [dZ, dW, da, db]


def fit_users(W, b, X, lam):
    features = np.column_stack([np.ones(len(b)), W.T])
    penalty = lam * np.eye(len(W) + 1)
    Z, a = [], []
    for row in X:
        rated = np.isfinite(row)
        A = features[rated]
        u = np.linalg.solve(A.T @ A + penalty, A.T @ (row - b)[rated])
        a.append(u[0])
        Z.append(u[1:])
    return np.array(Z), np.array(a)


def fit_ratings(X, k, lam, rng):
    # Items first, from small positive tastes.
    Z, a = rng.uniform(0, 0.1, (len(X), k)), np.zeros(len(X))
    for _ in range(200):
        old = Z
        items, b = fit_users(Z.T, a, X.T, lam)
        old_a = a
        Z, a = fit_users(items.T, b, X, lam)
        if max(abs(Z - old).max(), abs(a - old_a).max()) < 1e-4:
            break
    return Z, items.T, a, b
