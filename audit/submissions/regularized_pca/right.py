import numpy as np


def l2_pca_objective(Z, W, X, lam_z, lam_w):
    R = X - Z @ W
    value = (np.trace(R @ R.T) + lam_z * np.vdot(Z, Z) + lam_w * np.vdot(W, W)) / 2
    return value, (lam_z * Z - R @ W.T, lam_w * W - Z.T @ R)


def fit_l2_pca(X, k, lam_z, lam_w):
    values, vectors = np.linalg.eigh(X.T @ X)
    s = np.sqrt(np.maximum(values[-k:], 0))
    lengths = np.sqrt(np.maximum(s * np.sqrt(lam_z / lam_w) - lam_z, 0))
    W = -lengths[:, None] * vectors[:, -k:].T
    return np.linalg.solve(W @ W.T + lam_z * np.eye(k), W @ X.T).T, W


def proximal_steps(Z, W, X, lam):
    gram, target = W @ W.T, X @ W.T
    bound = np.abs(gram).sum(axis=1) + 1e-12
    for _ in range(4):
        Z = Z - (Z @ gram - target) / bound
        Z = Z - np.clip(Z, -lam / bound, lam / bound)
    return Z


def fit_l1_pca(X, k, lam_z, lam_w, rng):
    U, s, Vt = np.linalg.svd(X, full_matrices=False)
    Z, W = U[:, :k] * np.sqrt(s[:k]), np.sqrt(s[:k, None]) * Vt[:k]
    for _ in range(200):
        W = proximal_steps(W.T, Z.T, X.T, lam_w).T
        Z = proximal_steps(Z, W, X, lam_z)
    return Z, W
