import numpy as np
from scipy.optimize import minimize


def robust_pca_objective(Z, W, X, delta):
    R = np.einsum("ic,cj->ij", Z, W) - X
    slope = np.sin(np.arctan2(R, delta))
    return np.hypot(R, delta).sum(), (slope @ W.T, Z.T @ slope)


def weighted_coordinates(W, X, weights):
    roots = np.sqrt(weights)
    return np.array([np.linalg.lstsq((W * r).T, x * r)[0] for x, r in zip(X, roots, strict=True)])


def fit_robust_pca(X, k, delta, rng):
    n, d = X.shape
    limit = np.quantile(np.abs(X), 0.8) + 0.1
    U, s, Vt = np.linalg.svd(np.clip(X, -limit, limit), full_matrices=False)
    root = np.sqrt(s[:k])

    def split(v):
        return v[: n * k].reshape(n, k), v[n * k :].reshape(k, d)

    def f(v):
        value, (for_z, for_w) = robust_pca_objective(*split(v), X, delta)
        return value, np.append(for_z, for_w)

    start = np.append(U[:, :k] * root, root[:, None] * Vt[:k])
    start = start + 0.01 * rng.normal(size=start.shape)
    return split(minimize(f, start, jac=True, method="L-BFGS-B").x)
