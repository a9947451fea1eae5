import warnings
from functools import partial

import numpy as np

from checks.shared import datasets
from checks.shared.factors import (
    best_restart,
    expect_above_chord,
    expect_gradients,
    factor_points,
    factors_of,
    half_square,
    stationary_fit,
    value_and_gradients,
)
from mlkata.kit import close, expect, expect_at_most, expect_close, generator, learner, oracle

ACCURACY = 1e-3


def points(draw):
    return {name: np.abs(values) for name, values in factor_points(draw).items()}


def positive_points(draw):
    """No denominator is small, so every way of guarding the division gives the same answer."""
    return {name: values + 1 for name, values in points(draw).items()}


def points_with_zeros(draw):
    point = positive_points(draw)
    name = draw.choice("X", "Z", "W")
    lines = draw.choice(point[name], point[name].T)
    lines[draw.size(0, len(lines) - 1)] = 0
    return point


def points_with_tiny_entries(draw):
    point = positive_points(draw)
    n, d = point["X"].shape
    draw.assume(n > 1 and d > 1)
    point["Z"][0] = point["W"][:, 0] = 1e-312
    return point


def small_point():
    """An exact fit, at which the denominator for Z is 0.01 in either order."""
    return np.array([[1.0]]), np.array([[0.1]]), np.array([[0.1]])


def problems(draw, fewest=1):
    k = draw.size(fewest, 3)
    X = np.abs(draw.array(k + draw.size(1, 5), k + draw.size(1, 3)))
    draw.assume(X.any(axis=0).all() and X.any(axis=1).all())
    return {"X": X, "k": k, "rng": draw.generator()}


def problems_with_zero_lines(draw):
    problem = problems(draw)
    X = np.insert(problem["X"], draw.size(0, 2), 0, axis=0)
    return {**problem, "X": np.insert(X, draw.size(0, 2), 0, axis=1)}


def problems_with_several_parts(draw):
    """A single part is found in so few rounds that it hides an early stop."""
    return problems(draw, fewest=2)


def word_counts(draw):
    """Each topic has three words of its own, and two documents that are about nothing else."""
    k = draw.choice(2, 3, 3)
    own = np.kron(np.eye(k), np.ones(3)) * draw.grid(k, 3 * k, low=2, high=4)
    topics = np.column_stack([own, draw.grid(k, low=1, high=2)])
    mixes = np.vstack([2 * np.eye(k), 3 * np.eye(k), np.ones(k) + draw.grid(2, k, high=1)])
    topics = draw.rng.permutation(topics, axis=1)
    X = draw.rng.permutation(mixes) @ topics
    return {"X": X, "k": k, "rng": draw.generator(), "topics": topics}


def faint_digits():
    """Top halves of images. 500 rounds were enough from each of 500 random starts."""
    X = datasets.load("digits", rows=12, standardise=False)[0][:, :32]
    return X / X.max() / 100, 6, generator("faint")


def definition(Z, W, X):
    return half_square(np.einsum("ic,cj->ij", Z, W) - X)


def descended(Z, W, X):
    """The update of Z as a gradient step, with a step size of its own for each entry."""
    curvature = Z @ W @ W.T
    step = np.divide(Z, curvature, out=np.zeros_like(Z), where=curvature > 0)
    return np.maximum(Z - step * ((Z @ W - X) @ W.T), 0)


def z_first(Z, W, X, update=descended):
    Z = update(Z, W, X)
    return Z, update(W.T, Z.T, X.T).T


def w_first(Z, W, X, update=descended):
    W, Z = z_first(W.T, Z.T, X.T, update)
    return Z.T, W.T


def gains(Z, W, X):
    """How far an exact non-negative refit of each factor lowers f."""
    from scipy.optimize import nnls

    def smallest(basis, rows):
        return sum(nnls(basis, row, maxiter=1000)[1] ** 2 for row in rows) / 2

    value = definition(Z, W, X)
    return {"Z": value - smallest(W.T, X), "W": value - smallest(Z, X.T)}


@oracle
def sklearn_rounds(Z, W, X, rounds):
    from sklearn.decomposition import non_negative_factorization

    with warnings.catch_warnings(action="ignore"):  # It is meant to stop before converging.
        return non_negative_factorization(
            X, Z.copy(), W.copy(), len(W), init="custom", solver="mu", tol=0, max_iter=rounds
        )[:2]


@learner(inputs=points)
def nmf_objective(Z, W, X):
    return value_and_gradients(Z=Z, W=W)


@learner(inputs=positive_points, examples=20, tolerance=1e-5)
def update_factors(Z, W, X):
    return factors_of(X, len(W))


@learner(inputs=problems, examples=8)
def fit_nmf(X, k, rng):
    return factors_of(X, k)


def expect_non_negative(Z, W):
    expect(min(Z.min(), W.min()) >= 0, "An entry is negative.", your_Z=Z, your_W=W)


def expect_no_rise(Z, W, X):
    after = update_factors(Z, W, X)
    expect_non_negative(*after)
    expect_at_most("The error rose.", f_after=definition(*after, X), f_before=definition(Z, W, X))


def is_either(got, *allowed):
    return any(all(close(*pair, 1e-5) for pair in zip(got, each, strict=True)) for each in allowed)


def expect_either_order(got, with_z_first, with_w_first):
    expect(
        is_either(got, with_z_first, with_w_first),
        "Your (Z, W) matches neither order of the two updates.",
        yours=got,
        with_Z_first=with_z_first,
        with_W_first=with_w_first,
    )


def expect_converged(X, k, rng):
    fit, allowed = partial(fit_nmf, X, k), ACCURACY * half_square(X)
    Z, W = stationary_fit(fit, rng, partial(definition, X=X), partial(gains, X=X), allowed)
    expect_non_negative(Z, W)
    expect(np.any(Z @ W), "Your ZW is all zero, which explains nothing.", your_Z=Z, your_W=W)
    return Z, W


def unit_rows(W):
    return W / np.maximum(np.linalg.norm(W, axis=1, keepdims=True), 1e-300)


def share_near_zero(W):
    return np.mean(np.abs(W) < 0.02 * np.abs(W).max(axis=1, keepdims=True))


@nmf_objective.claim("objective")
def test_value_matches_definition(Z, W, X):
    """The value is half the sum of the squared errors."""
    expect_close(nmf_objective(Z, W, X)[0], definition(Z, W, X), "your value")


@nmf_objective.claim("gradients", examples=12)
def test_gradients_are_derivatives(Z, W, X):
    """Both gradients are derivatives of the value."""
    yours = nmf_objective(Z, W, X)[1]
    expect_gradients(lambda Z, W: (definition(Z, W, X), yours), Z=Z, W=W)


@nmf_objective.claim("not-convex", inputs=positive_points, examples=5)
def test_is_not_convex(Z, W):
    """Half-way between two exact factorisations lies one that is not exact."""
    pairs = [(3 * Z, W), (Z, 3 * W), (2 * Z, 2 * W)]
    expect_above_chord(*(nmf_objective(*pair, 3 * Z @ W)[0] for pair in pairs))


@update_factors.claim("multiplicative-updates")
def test_follows_the_rule(Z, W, X):
    """It updates one factor, and then the other from that result, in either order."""
    expect_either_order(update_factors(Z, W, X), z_first(Z, W, X), w_first(Z, W, X))


@update_factors.claim("why-the-error-never-rises")
def test_error_never_rises(Z, W, X):
    """The factors stay non-negative, and the error does not rise."""
    expect_no_rise(Z, W, X)


@update_factors.claim("in-scikit-learn")
def test_rounds_match_sklearn():
    """Five rounds on images of digits give scikit-learn's factors."""
    X = datasets.load("digits", rows=12, columns=24, standardise=False)[0] + 1
    rng = np.random.default_rng(0)
    got = Z, W = rng.uniform(1, 2, (12, 3)), rng.uniform(1, 2, (3, 24))
    for _ in range(5):
        got = update_factors(*got, X)
    transposed = sklearn_rounds(W.T, Z.T, X.T, 5)
    expect_either_order(got, sklearn_rounds(Z, W, X, 5), (transposed[1].T, transposed[0].T))


@update_factors.claim("zeros", inputs=points_with_zeros, examples=20, edge=True)
def test_zero_rows_and_columns(Z, W, X):
    """A row or column of zeros gives no NaN, and the rest of ZW is updated as usual."""
    expect_no_rise(Z, W, X)
    products = [[np.matmul(*order(Z, W, X))] for order in (z_first, w_first)]
    product = np.matmul(*update_factors(Z, W, X))
    rows = {"your_ZW": product, "with_Z_first": products[0][0], "with_W_first": products[1][0]}
    expect(is_either([product], *products), "Your ZW matches neither order.", **rows)


@update_factors.claim("zeros", edge=True)
def test_guard_is_negligible():
    """Whatever guards the division leaves five digits intact when a denominator is 0.01."""
    Z, W, X = small_point()
    expect_either_order(update_factors(Z, W, X), z_first(Z, W, X), w_first(Z, W, X))


@update_factors.claim("zeros", inputs=points_with_tiny_entries, examples=4, edge=True)
def test_tiny_entries(Z, W, X):
    """Entries that have decayed almost to zero cause no overflow."""
    expect_no_rise(Z, W, X)


@fit_nmf.claim("objective")
def test_factors_are_non_negative(X, k, rng):
    """No entry of Z or W is negative."""
    expect_non_negative(*fit_nmf(X, k, rng))


@fit_nmf.claim("when-to-stop")
def test_neither_factor_can_improve(X, k, rng):
    """An exact refit of either factor lowers f by at most 1e-3 * f(0, 0)."""
    expect_converged(X, k, rng)


@fit_nmf.claim("parts-and-topics", inputs=word_counts, examples=4)
def test_finds_topics_in_word_counts(X, k, rng, topics):
    """From word counts it recovers the topics that made them, in any order and scale."""
    allowed = ACCURACY * half_square(X)
    Z, W = best_restart(partial(fit_nmf, X, k), rng, lambda *f: definition(*f, X), allowed)
    summary = "These counts are an exact mix of k topics, but none of several starts found it."
    expect(definition(Z, W, X) <= allowed, summary, your_f=definition(Z, W, X), allowed=allowed)
    cosines = (unit_rows(topics) @ unit_rows(W).T).max(axis=1)
    expect(cosines > 0.95, "A topic is like no row of your W.", the_topics=topics, your_W=W)


@fit_nmf.claim("parts-and-topics")
def test_sparser_than_pca_on_digits():
    """On images of digits it converges, and far more of W is near zero than with PCA."""
    X = datasets.load("digits", rows=40, standardise=False)[0]
    X = X[:, np.count_nonzero(X, axis=0) > 10]  # A blank pixel gets zeros from any method.
    W = expect_converged(X, 6, generator("digits"))[1]
    yours, pca = share_near_zero(W), share_near_zero(np.linalg.svd(X - X.mean(axis=0))[2][:6])
    summary = "Too few entries of W are below 2% of the largest in their row."
    expect(yours > 2 * pca, summary, your_share=yours, share_with_PCA=pca)


@fit_nmf.claim("zeros", inputs=problems_with_zero_lines, examples=3, edge=True)
def test_empty_document_and_unused_word(X, k, rng):
    """It converges when a row and a column of X are all zero."""
    expect_converged(X, k, rng)


@fit_nmf.claim("when-to-stop", inputs=problems_with_several_parts, examples=2, edge=True)
def test_any_units(X, k, rng):
    """It converges whether the entries of X are small or large."""
    for largest in (0.01, 10_000):
        expect_converged(X / X.max() * largest, k, rng)


@fit_nmf.claim("when-to-stop", edge=True)
def test_small_entries_need_as_many_rounds():
    """It converges on images of digits whose brightest pixel is 0.01."""
    expect_converged(*faint_digits())
