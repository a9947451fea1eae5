"""Collaborative filtering: predicting the ratings that users have not given.

X is an (n, d) array of floats, with a row for each user and a column for each item. A missing
rating is np.nan. The overall mean has already been subtracted, so 0 is a rating like any other.
The model has tastes Z (n, k), item factors W (k, d), user biases a (n,) and item biases b (d,).
It predicts a[i] + b[j] + Z[i] @ W[:, j], and its objective is

    f = 1/2 * (the sum of the squared errors on the known ratings)
        + lam/2 * (the sum of the squares of all entries of Z, W, a and b).

A user or an item may have no ratings at all.
"""

import numpy as np

Model = tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]


def ratings_objective(
    Z: np.ndarray, W: np.ndarray, a: np.ndarray, b: np.ndarray, X: np.ndarray, lam: float
) -> tuple[float, Model]:
    """Return (value, gradients) of f, for lam >= 0. gradients holds those for (Z, W, a, b).

    >>> Z, W, X = np.array([[1.0]]), np.array([[2.0, 3.0]]), np.array([[0.0, np.nan]])
    >>> ratings_objective(Z, W, np.ones(1), np.zeros(2), X, 2.0)
    (19.5, (array([[8.]]), array([[7., 6.]]), array([5.]), array([3., 0.])))
    """
    R = np.where(np.isnan(X), 0, a[:, None] + b + Z @ W - X)
    value = (np.vdot(R, R) + lam * sum(np.vdot(part, part) for part in (Z, W, a, b))) / 2
    for_factors = R @ W.T + lam * Z, Z.T @ R + lam * W
    return float(value), (*for_factors, R.sum(axis=1) + lam * a, R.sum(axis=0) + lam * b)


def fit_users(
    W: np.ndarray, b: np.ndarray, X: np.ndarray, lam: float
) -> tuple[np.ndarray, np.ndarray]:
    """Return the (Z, a) that together minimise f for these W and b, to six digits. lam > 0.

    >>> Z, a = fit_users(np.array([[2.0, 3.0]]), np.ones(2), np.array([[7.0, np.nan]]), 1.0)
    >>> Z.round(6), a.round(6)
    (array([[2.]]), array([1.]))
    """
    known = ~np.isnan(X)
    V = np.vstack([W, np.ones(len(b))])  # The bias is the weight of a constant feature.
    size = len(V)
    # One product sums the outer products of the rated items, for every user at once.
    matrices = (known @ (V[:, None] * V).reshape(size**2, -1).T).reshape(-1, size, size)
    targets = np.where(known, X - b, 0) @ V.T
    users = np.linalg.solve(matrices + lam * np.eye(size), targets[:, :, None])[:, :, 0]
    return users[:, :-1], users[:, -1]


def fit_ratings(X: np.ndarray, k: int, lam: float, rng: np.random.Generator) -> Model:
    """Return (Z, W, a, b) at which f has stopped falling. Any start and order of updates will do.

    Refitting the users or the items, with the others fixed, must lower f by at most 1e-5 of its
    value at zero. If the ratings follow the model, at least 19 starts in 20 must predict the
    missing ones well. 200 rounds of alternating least squares from a random start are enough.
    Draw any randomness from rng. Typical ratings are about 1 in size, k >= 1 and lam >= 0.2.

    >>> X = np.array([[2.0, -2.0, 2.0], [-2.0, 2.0, -2.0], [2.0, -2.0, np.nan]])
    >>> Z, W, a, b = fit_ratings(X, 1, 0.2, np.random.default_rng(0))
    >>> float((a[2] + b[2] + Z[2] @ W[:, 2]).round())
    2.0
    """
    W, b = rng.standard_normal((k, X.shape[1])), np.zeros(X.shape[1])
    negligible, before = 1e-6 * np.nansum(X**2), np.inf
    while True:
        Z, a = fit_users(W, b, X, lam)
        if np.vdot(Z, Z):  # Levelling the two penalties saves many rounds.
            Z = Z * np.sqrt(np.linalg.norm(W) / np.linalg.norm(Z))
        items, b = fit_users(Z.T, a, X.T, lam)  # Items are users of the transposed table.
        W = items.T
        value = ratings_objective(Z, W, a, b, X, lam)[0]
        if not before - value > negligible:
            return Z, W, a, b
        before = value
