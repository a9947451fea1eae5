import numpy as np


def l2_pca_objective(Z, W, X, lam_z, lam_w):
    value = lam_z / 2 * sum(Z.ravel() ** 2) + lam_w / 2 * sum(W.ravel() ** 2)
    dZ, dW = lam_z * Z, lam_w * W
    for i in range(X.shape[0]):
        for j in range(X.shape[1]):
            error = Z[i].dot(W[:, j]) - X[i, j]
            value += error**2 / 2
            dZ[i] += error * W[:, j]
            dW[:, j] += error * Z[i]
    return value, (dZ, dW)


def fit_l2_pca(X, k, lam_z, lam_w):
    # Ridge regression for each factor in turn.
    Z = np.random.default_rng(1).normal(size=(len(X), k))
    for _ in range(200):
        W = np.linalg.solve(Z.T @ Z + lam_w * np.eye(k), Z.T @ X)
        Z = np.linalg.solve(W @ W.T + lam_z * np.eye(k), W @ X.T).T
    return Z, W


def fit_l1_pca(X, k, lam_z, lam_w, rng):
    # Proximal gradient descent from a random start, W first.
    def shrink(A, t):
        return np.sign(A) * np.maximum(abs(A) - t, 0)

    Z, W = rng.normal(size=(len(X), k)), rng.normal(size=(k, X.shape[1]))
    for _ in range(500):
        step = 1 / (np.sum(Z**2) + 0.01)
        W = shrink(W - step * Z.T @ (Z @ W - X), step * lam_w)
        step = 1 / (np.sum(W**2) + 0.01)
        Z = shrink(Z - step * (Z @ W - X) @ W.T, step * lam_z)
    return Z, W
