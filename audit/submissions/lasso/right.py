import numpy as np


def soft_threshold(z, t):
    return z - np.clip(z, -t, t)


def lambda_max(X, y):
    return max(abs(sum(column * y)) for column in X.T)


def fit_lasso(X, y, lam):
    G, c, w = X.T @ X, X.T @ y, np.zeros(X.shape[1])
    squares = np.diag(G)
    for _ in range(1000 * len(w)):  # Always move the coordinate that gains most.
        best = soft_threshold(c - G @ w + squares * w, lam) / squares
        gains = squares * (best - w) ** 2
        j = gains.argmax()
        if gains[j] <= 1e-18 * (y @ y):
            break
        w[j] = best[j]
    return w
