"""Regularised PCA: a factorisation with a penalty on each factor.

X is an (n, d) array of floats, approximated by Z @ W, where Z is (n, k) and W is (k, d). Use X as
it is given, without centring it. The rows of W need not be orthonormal. ||.||^2 is the sum of the
squares of all entries, and ||.||_1 is the sum of their absolute values.
"""

import numpy as np

Pair = tuple[np.ndarray, np.ndarray]


def l2_pca_objective(
    Z: np.ndarray, W: np.ndarray, X: np.ndarray, lam_z: float, lam_w: float
) -> tuple[float, Pair]:
    """Return (value, (gradient for Z, gradient for W)), for lam_z >= 0 and lam_w >= 0, of

        f(Z, W) = 1/2 * ||ZW - X||^2 + lam_z/2 * ||Z||^2 + lam_w/2 * ||W||^2.

    >>> l2_pca_objective(np.array([[2.0]]), np.array([[3.0]]), np.array([[4.0]]), 5.0, 2.0)
    (21.0, (array([[16.]]), array([[10.]])))
    """
    residual = Z @ W - X
    value = (np.vdot(residual, residual) + lam_z * np.vdot(Z, Z) + lam_w * np.vdot(W, W)) / 2
    return float(value), (residual @ W.T + lam_z * Z, Z.T @ residual + lam_w * W)


def fit_l2_pca(X: np.ndarray, k: int, lam_z: float, lam_w: float) -> Pair:
    """Return any (Z, W) whose f is within 1e-6 * f(0, 0) of the smallest. There is a closed form.

    Both penalties are positive, and 1 <= k <= min(n, d). The shapes are (n, k) and (k, d) even
    if the penalties make some factors zero.

    >>> Z, W = fit_l2_pca(np.array([[10.0, 0.0], [0.0, 1.0]]), 2, 4.0, 1.0)
    >>> abs(Z @ W).round(2)
    array([[8., 0.],
           [0., 0.]])
    """
    U, s, Vt = np.linalg.svd(X, full_matrices=False)
    roots = np.sqrt(np.maximum(s[:k] - np.sqrt(lam_z * lam_w), 0))
    balance = (lam_w / lam_z) ** 0.25
    return U[:, :k] * roots * balance, roots[:, None] * Vt[:k] / balance


def fit_l1_pca(X: np.ndarray, k: int, lam_z: float, lam_w: float, rng: np.random.Generator) -> Pair:
    """Return (Z, W), with exact zeros, at which this objective has stopped falling:

        g(Z, W) = 1/2 * ||ZW - X||^2 + lam_z * ||Z||_1 + lam_w * ||W||_1.

    Refitting either factor, with the other fixed, must lower g by at most 1e-4 * g(0, 0). 200
    rounds of coordinate descent are enough. A whole factor may become zero on the way. If X is
    made of k strong, sparse factors, at least two starts in three must find them: start from the
    SVD, or from numbers of ordinary size drawn from rng. Both penalties lie between 0.2 and 100,
    and 1 <= k <= min(n, d).

    >>> X = np.array([[-4.5, 0.1], [0.1, 0.1]])
    >>> Z, W = fit_l1_pca(X, 1, 1.0, 1.0, np.random.default_rng(0))
    >>> (Z @ W).round(1) + 0
    array([[-4.,  0.],
           [ 0.,  0.]])
    """
    Z, W = fit_l2_pca(X, k, 1e-6 * lam_z, 1e-6 * lam_w)  # The SVD, shared between the factors.
    negligible = 1e-7 * np.vdot(X, X)
    while True:
        # Levelling each factor's two penalties lowers g at once, where sweeps would take long.
        on_Z, on_W = lam_z * np.abs(Z).sum(axis=0), lam_w * np.abs(W).sum(axis=1)
        scales = np.sqrt(np.divide(on_W, on_Z, out=np.ones(k), where=on_Z * on_W > 0))
        Z, W = Z * scales, W / scales[:, None]
        moved = _sweep(Z, W, X, lam_z) + _sweep(W.T, Z.T, X.T, lam_w)
        if not moved > negligible:
            return Z, W


def _sweep(Z: np.ndarray, W: np.ndarray, X: np.ndarray, lam: float) -> float:
    """Minimise over each column of Z in turn, in place. Return a measure of how far ZW moved."""
    gram, target, moved = W @ W.T, X @ W.T, 0.0
    for c, size in enumerate(np.diag(gram)):
        rho = target[:, c] - Z @ gram[c] + size * Z[:, c]
        column = (rho - rho.clip(-lam, lam)) / (size or 1)  # If size is 0, so is rho.
        moved += size * np.sum((column - Z[:, c]) ** 2)
        Z[:, c] = column
    return moved
