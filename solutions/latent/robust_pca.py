"""Robust PCA: a low-rank fit that a few wild entries cannot drag away.

X is an (n, d) array of floats, approximated by Z @ W, where Z is (n, k) and W is (k, d). X is not
centred, and the rows of W need not be orthonormal. With the residuals R = ZW - X, the objective
is a smoothed absolute error: f(Z, W) = the sum over all entries of sqrt(R^2 + delta^2).
"""

import numpy as np

Pair = tuple[np.ndarray, np.ndarray]


def robust_pca_objective(
    Z: np.ndarray, W: np.ndarray, X: np.ndarray, delta: float
) -> tuple[float, Pair]:
    """Return (value, (gradient for Z, gradient for W)) of f, for any delta > 0, however small.

    The gradients have the shapes of Z and W.

    >>> robust_pca_objective(np.array([[2.0]]), np.array([[5.0]]), np.array([[7.0]]), 4.0)
    (5.0, (array([[3.]]), array([[1.2]])))
    """
    residual = Z @ W - X
    losses = np.sqrt(residual**2 + delta**2)
    slopes = residual / losses
    return float(losses.sum()), (slopes @ W.T, Z.T @ slopes)


def weighted_coordinates(W: np.ndarray, X: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Return the (n, k) array Z that minimises the sum over all entries of weights * (ZW - X)^2.

    weights is (n, d) and positive, in any units. The rows of W are linearly independent. Give
    six digits: each row of Z has a closed form.

    >>> weighted_coordinates(np.ones((1, 2)), np.array([[0.0, 8.0]]), np.array([[3.0, 1.0]]))
    array([[2.]])
    """
    k = len(W)
    # One product gives the k by k matrix of every row, with no (n, k, d) array.
    matrices = (weights @ (W[:, None] * W).reshape(k * k, -1).T).reshape(-1, k, k)
    return np.linalg.solve(matrices, ((weights * X) @ W.T)[:, :, None])[:, :, 0]


def fit_robust_pca(X: np.ndarray, k: int, delta: float, rng: np.random.Generator) -> Pair:
    """Return (Z, W) at which f has stopped falling. Any start and method will do.

    Refitting either factor, with the other fixed, must lower f by at most 1e-4 * f(0, 0). If X is
    a matrix of rank k with a few entries corrupted, at least 19 starts in 20 must recover it. 200
    rounds of reweighting from a random start are enough. Draw any randomness from rng. k is at
    most the rank of X, typical entries are about 1 in size, and 0.1 <= delta <= 2.

    >>> X = np.ones((6, 6))
    >>> X[0, 0] = 4
    >>> Z, W = fit_robust_pca(X, 1, 0.1, np.random.default_rng(0))
    >>> (Z @ W)[0].round(1)
    array([1., 1., 1., 1., 1., 1.])
    """
    Z, W = np.zeros((len(X), k)), rng.standard_normal((k, X.shape[1]))
    losses = np.hypot(X, delta)
    negligible = 1e-6 * losses.sum()
    while True:
        before = losses.sum()
        Z = weighted_coordinates(W, X, 1 / losses)
        W = weighted_coordinates(Z.T, X.T, 1 / losses.T).T
        losses = np.sqrt((Z @ W - X) ** 2 + delta**2)
        if not before - losses.sum() > negligible:
            return Z, W
