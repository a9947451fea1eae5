from functools import partial

import numpy as np

from checks.shared import datasets
from checks.shared.factors import (
    best_restart,
    expect_above_chord,
    expect_gradients,
    factor_points,
    factors_of,
    stationary_fit,
    value_and_gradients,
)
from mlkata.kit import Floats, expect, expect_close, generator, learner, oracle

ACCURACY = 1e-4


def points(draw):
    return {**factor_points(draw), "delta": draw.positive(0.1, 5)}


def nearly_exact_points(draw):
    """The residuals are 0 or about as small as delta. Powers of 2 keep them free of rounding."""
    n, d, k = draw.size(1, 3), draw.size(1, 3), draw.size(1, 2)
    Z, W, delta = draw.grid(n, k, low=1), draw.grid(k, d, low=1), draw.choice(2.0**-10, 2.0**-30)
    return {"Z": Z, "W": W, "X": Z @ W + delta * draw.grid(n, d, low=-2, high=2), "delta": delta}


def weighted_rows(draw):
    k = draw.size(1, 3)
    n, d = draw.size(1, 6), k + draw.size(0, 4)
    return {"W": draw.full_rank(k, d), "X": draw.array(n, d), "weights": draw.uniform(1, 9, n, d)}


def unevenly_weighted_rows(draw):
    rows = weighted_rows(draw)
    spread = draw.rng.choice([1, 1000], rows["X"].shape)
    return {**rows, "weights": rows["weights"] * spread}


def problems(draw):
    k = draw.size(1, 2)
    X = draw.full_rank(k + draw.size(2, 6), k + draw.size(1, 4))
    return {"X": X, "k": k, "delta": draw.choice(0.5, 2.0, 0.3), "rng": draw.generator()}


def corrupted_tables(draw):
    """Every row and column has a fair share of each factor, and at most one wild entry."""
    n, d, k = draw.size(22, 26), draw.size(16, 20), draw.choice(2, 1, 2)

    def spread(length):
        signs = np.array([np.ones(length), draw.rng.permutation(np.arange(length) % 2 * 2 - 1)])
        return signs[:k] * draw.rng.uniform(0.8, 1.2, (k, length)).round(1)

    clean = (spread(n) * draw.rng.choice([-1, 1], n)).T @ spread(d)
    X, rows, columns = clean.copy(), draw.rng.permutation(n)[:10], draw.rng.permutation(d)[:10]
    X[rows, columns] += draw.rng.choice([-8, 8], 10)
    return {"X": X, "k": k, "delta": 0.1, "rng": draw.generator(), "clean": clean}


def definition(Z, W, X, delta):
    return np.hypot(np.einsum("ic,cj->ij", Z, W) - X, delta).sum()


def by_rescaling(W, X, weights):
    """Weighted least squares as ordinary least squares on rescaled entries, by the SVD."""
    roots = np.sqrt(weights)[:, :, None]
    return (np.linalg.pinv(roots * W.T) @ (roots * X[:, :, None]))[:, :, 0]


def gains(Z, W, X, delta):
    """How far a refit of each factor lowers f. A gain that it finds is always a real one."""

    def gain(Z, W, X):
        refit = Z
        for _ in range(6):
            refit = by_rescaling(W, X, 1 / np.hypot(refit @ W - X, delta))
        return definition(Z, W, X, delta) - definition(refit, W, X, delta)

    return {"Z": gain(Z, W, X), "W": gain(W.T, Z.T, X.T)}


def truncated(X, k):
    U, s, Vt = np.linalg.svd(X, full_matrices=False)
    return U[:, :k] * s[:k], Vt[:k]


@oracle
def sklearn_coordinates(W, X, weights):
    from sklearn.linear_model import LinearRegression

    model = LinearRegression(fit_intercept=False)
    return np.array([model.fit(W.T, x, v).coef_ for x, v in zip(X, weights, strict=True)])


@learner(inputs=points)
def robust_pca_objective(Z, W, X, delta):
    return value_and_gradients(Z=Z, W=W)


@learner(inputs=weighted_rows, examples=20)
def weighted_coordinates(W, X, weights):
    return Floats(len(X), len(W))


@learner(inputs=problems, examples=8)
def fit_robust_pca(X, k, delta, rng):
    return factors_of(X, k)


def expect_converged(X, k, delta, rng):
    value, refit = (partial(each, X=X, delta=delta) for each in (definition, gains))
    allowed = ACCURACY * np.hypot(X, delta).sum()
    Z, W = stationary_fit(partial(fit_robust_pca, X, k, delta), rng, value, refit, allowed)
    expect(np.any(Z @ W), "Your ZW is all zero, which explains nothing.", your_Z=Z, your_W=W)


@robust_pca_objective.claim("objective")
def test_value_matches_definition(Z, W, X, delta):
    """The value is the sum of sqrt(r^2 + delta^2) over all the residuals."""
    expect_close(robust_pca_objective(Z, W, X, delta)[0], definition(Z, W, X, delta), "your value")


@robust_pca_objective.claim("gradients", examples=12)
def test_gradients_are_derivatives(Z, W, X, delta):
    """Both gradients are derivatives of the value."""
    yours = robust_pca_objective(Z, W, X, delta)[1]
    expect_gradients(lambda Z, W: (definition(Z, W, X, delta), yours), Z=Z, W=W)


@robust_pca_objective.claim("not-convex", examples=5)
def test_is_not_convex(Z, W, delta):
    """Half-way between the exact fits (Z, W) and (-Z, -W), the value is higher."""
    Z, W = np.abs(Z) + 1, np.abs(W) + 1
    expect_above_chord(*(robust_pca_objective(t * Z, t * W, Z @ W, delta)[0] for t in (1, -1, 0)))


@robust_pca_objective.claim("gradients", examples=5, edge=True)
def test_outlier_has_bounded_pull(Z, W, X, delta):
    """However wild the entries are, each pulls with a slope of only 1."""
    signs = np.where(X < 0, -1.0, 1.0)
    for_Z, for_W = robust_pca_objective(Z, W, 1e8 * signs, delta)[1]
    expect_close(for_Z, -signs @ W.T, "your gradient for Z")
    expect_close(for_W, -Z.T @ signs, "your gradient for W")


@robust_pca_objective.claim("objective", inputs=nearly_exact_points, examples=10, edge=True)
def test_tiny_delta_and_zero_residuals(Z, W, X, delta):
    """It is right for a tiny delta, and where a residual is exactly 0."""
    value, (for_Z, for_W) = robust_pca_objective(Z, W, X, delta)
    expect_close(value, definition(Z, W, X, delta), "your value", scale=delta)
    slopes = np.sin(np.arctan2(Z @ W - X, delta))
    expect_close(for_Z, slopes @ W.T, "your gradient for Z")
    expect_close(for_W, Z.T @ slopes, "your gradient for W")


@weighted_coordinates.claim("weighted-least-squares")
def test_minimises_weighted_error(W, X, weights):
    """Each row of Z minimises that row's weighted squared error."""
    expect_close(weighted_coordinates(W, X, weights), by_rescaling(W, X, weights), "your Z")


@weighted_coordinates.claim("weighted-least-squares", examples=8)
def test_exact_rows_ignore_weights(W, X, weights):
    """Rows that W can rebuild exactly get their true coordinates, whatever the weights."""
    Z = X[:, : len(W)]
    expect_close(weighted_coordinates(W, Z @ W, weights), Z, "your Z")


@weighted_coordinates.claim("in-scikit-learn")
def test_matches_sklearn_on_real_data():
    """On real data each row is scikit-learn's regression with sample weights."""
    X = datasets.load("wine", rows=8)[0]
    W, X, weights = X[:3], X[3:], 1 / np.hypot(X[3:], 0.1)
    theirs = sklearn_coordinates(W, X, weights)
    expect_close(weighted_coordinates(W, X, weights), theirs, "your Z", "scikit-learn's")


@weighted_coordinates.claim(
    "weighted-least-squares", inputs=unevenly_weighted_rows, examples=5, edge=True
)
def test_weights_of_any_size(W, X, weights):
    """It is right for weights that are tiny, huge or very uneven."""
    best = by_rescaling(W, X, weights)
    for unit in (1e-12, 1e6):
        expect_close(weighted_coordinates(W, X, unit * weights), best, "your Z")


@fit_robust_pca.claim("reweighting")
def test_neither_factor_can_improve(X, k, delta, rng):
    """A refit of either factor lowers f by at most 1e-4 * f(0, 0)."""
    expect_converged(X, k, delta, rng)


@fit_robust_pca.claim("what-can-be-recovered", inputs=corrupted_tables, examples=4)
def test_recovers_corrupted_matrix(X, k, delta, rng, clean):
    """It recovers a corrupted low-rank matrix, with under a fifth of the error of least squares."""

    def error(Z, W):
        return np.linalg.norm(Z @ W - clean)

    plain = error(*truncated(X, k))
    yours = error(*best_restart(partial(fit_robust_pca, X, k, delta), rng, error, plain / 5))
    summary = "X has rank k but for 10 entries. From several starts, ZW missed the clean matrix."
    expect(yours <= plain / 5, summary, your_distance_from_it=yours, with_least_squares=plain)


@fit_robust_pca.claim("reweighting")
def test_beats_pca_on_real_data():
    """On real data with wild entries it converges, to a lower f than that of least squares."""
    X, k, delta, rng = datasets.load("wine", rows=20)[0], 3, 0.3, generator("wine")
    X[[1, 7, 12], [0, 5, 9]] += [4, -4, 4]
    expect_converged(X, k, delta, rng)

    def value(Z, W):
        return definition(Z, W, X, delta)

    plain = value(*truncated(X, k))
    yours = value(*best_restart(partial(fit_robust_pca, X, k, delta), rng, value, plain))
    expect(yours <= plain, "Least squares does better.", your_f=yours, f_of_least_squares=plain)
