"""An SVD start, which has fewer than k factors when k exceeds the number of items."""

import numpy as np


def fit_users(W, b, X, lam):
    n, k = len(X), len(W)
    Z, a = np.zeros((n, k)), np.zeros(n)
    for i in range(n):
        seen = ~np.isnan(X[i])
        if not seen.any():
            continue
        A = np.column_stack([W[:, seen].T, np.ones(seen.sum())])
        t = np.linalg.solve(A.T @ A + lam * np.eye(k + 1), A.T @ (X[i, seen] - b[seen]))
        Z[i], a[i] = t[:k], t[k]
    return Z, a


def ratings_objective(Z, W, a, b, X, lam):
    R = np.where(np.isnan(X), 0, a[:, None] + b + Z @ W - X)
    f = 0.5 * np.sum(R**2) + lam / 2 * sum(np.sum(P**2) for P in (Z, W, a, b))
    return f, (
        R @ W.T + lam * Z,
        Z.T @ R + lam * W,
        R.sum(axis=1) + lam * a,
        R.sum(axis=0) + lam * b,
    )


def fit_ratings(X, k, lam, rng):
    n, d = X.shape
    W, b = np.linalg.svd(np.nan_to_num(X))[2][:k], np.zeros(d)
    last = np.inf
    for _ in range(200):
        Z, a = fit_users(W, b, X, lam)
        Wt, b = fit_users(Z.T, a, X.T, lam)
        W = Wt.T
        f = ratings_objective(Z, W, a, b, X, lam)[0]
        if last - f < 1e-7 * f:
            break
        last = f
    return Z, W, a, b
