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
from mlkata.kit import expect, expect_close, generator, learner, oracle

L1_ACCURACY = 1e-4


def points(draw):
    return {**factor_points(draw), "lam_z": draw.positive(), "lam_w": draw.positive()}


def problems(draw, shares=(0.3, 0.15, 0.6)):
    """The threshold and the singular values stand apart, so that alternating fits converge too."""
    n, d = draw.size(2, 7), draw.size(2, 5)
    X, k = draw.array(n, d), draw.size(1, min(n, d))
    s = np.append(np.linalg.svd(X, compute_uv=False), 0)
    threshold, ratio = float(f"{draw.choice(*shares) * s[0]:.1g}"), draw.choice(2, 0.5, 4, 0.25)
    draw.assume(s[k] < 0.9 * s[k - 1] and (np.abs(s - threshold) > 0.1 * threshold).all())
    return {"X": X, "k": k, "lam_z": threshold * ratio, "lam_w": threshold / ratio}


def strong_penalties(draw):
    problem = problems(draw, shares=(2, 5))
    return {**problem, "X": problem["X"] * draw.choice(1, 1, 0)}


def l1_problems(draw):
    k = draw.size(1, 3)
    X = draw.full_rank(k + draw.size(2, 5), k + draw.size(1, 3))
    lam_z, lam_w = draw.choice((2.0, 0.5), (0.5, 2.0), (0.4, 1.5), (3.0, 0.6))
    return {"X": X, "k": k, "lam_z": lam_z, "lam_w": lam_w, "rng": draw.generator()}


def strong_l1_penalties(draw):
    problem = l1_problems(draw)
    return {**problem, "X": problem["X"] * draw.choice(1, 1, 0), "lam_z": 100.0, "lam_w": 50.0}


def sparse_tables(draw):
    """Two factors of mixed signs, on rows and columns of their own, under a little noise."""
    Z = np.kron(np.diag([1, 1.5]), np.ones((4, 1))) * draw.rng.choice([-2, 2], (8, 2))
    W = np.kron(np.eye(2), [2, -2, 1]) * draw.rng.choice([-1, 1], (2, 1))
    clean = np.pad(Z @ W, (0, 1))
    clean = draw.rng.permutation(draw.rng.permutation(clean), axis=1)
    X = clean + draw.grid(*clean.shape, low=-3) / 100
    return {"X": X, "k": 2, "lam_z": 1.0, "lam_w": 2.0, "rng": draw.generator(), "clean": clean}


def definition(Z, W, X, lam_z, lam_w):
    error = half_square(np.einsum("ic,cj->ij", Z, W) - X)
    return error + lam_z * half_square(Z) + lam_w * half_square(W)


def singular_values(X):
    return np.sqrt(np.maximum(np.linalg.eigvalsh(X.T @ X)[::-1], 0))


def thresholded(X, k, lam_z, lam_w):
    return np.maximum(singular_values(X)[:k] - np.sqrt(lam_z * lam_w), 0)


def l1_definition(Z, W, X, lam_z, lam_w):
    return half_square(Z @ W - X) + lam_z * np.abs(Z).sum() + lam_w * np.abs(W).sum()


def lasso_refit(Z, W, X, lam):
    """Proximal gradient steps on Z. None raises g, so a gain that they find is a real one."""
    step = 1 / np.maximum(np.abs(W @ W.T).sum(axis=1), 1e-12)
    for _ in range(30):
        Z = Z - step * ((Z @ W - X) @ W.T)
        Z = np.sign(Z) * np.maximum(np.abs(Z) - step * lam, 0)
    return Z


def l1_gains(Z, W, X, lam_z, lam_w):
    refits = {"Z": (lasso_refit(Z, W, X, lam_z), W), "W": (Z, lasso_refit(W.T, Z.T, X.T, lam_w).T)}
    value = l1_definition(Z, W, X, lam_z, lam_w)
    return {name: value - l1_definition(*pair, X, lam_z, lam_w) for name, pair in refits.items()}


def clear_zeros(Z, W, X, lam):
    """The entries of Z whose best value, with all else fixed, is 0 by a wide margin."""
    return np.abs((X - Z @ W) @ W.T + Z * (W**2).sum(axis=1)) < 0.7 * lam


@oracle
def sklearn_product(X, k, threshold):
    from sklearn.decomposition import PCA

    model = PCA(k, svd_solver="full").fit(X)
    kept = np.maximum(1 - threshold / model.singular_values_, 0)
    return model.transform(X) * kept @ model.components_


@learner(inputs=points)
def l2_pca_objective(Z, W, X, lam_z, lam_w):
    return value_and_gradients(Z=Z, W=W)


def up_to_rotation(result):
    Z, W = result
    return Z @ W, Z @ Z.T, W.T @ W


@learner(inputs=problems, examples=20, tolerance=1e-3, canonical=up_to_rotation)
def fit_l2_pca(X, k, lam_z, lam_w):
    return factors_of(X, k)


@learner(inputs=l1_problems, examples=8)
def fit_l1_pca(X, k, lam_z, lam_w, rng):
    return factors_of(X, k)


def expect_l2_minimum(X, k, lam_z, lam_w):
    yours = definition(*fit_l2_pca(X, k, lam_z, lam_w), X, lam_z, lam_w)
    smallest = half_square(X) - half_square(thresholded(X, k, lam_z, lam_w))
    is_right = yours - smallest <= 1e-6 * max(half_square(X), 1e-6)
    expect(is_right, "The objective can be made smaller.", f_at_yours=yours, smallest_f=smallest)


def expect_l1_converged(X, k, lam_z, lam_w, rng):
    fit = partial(fit_l1_pca, X, k, lam_z, lam_w)
    value, gains = (partial(f, X=X, lam_z=lam_z, lam_w=lam_w) for f in (l1_definition, l1_gains))
    return stationary_fit(fit, rng, value, gains, L1_ACCURACY * half_square(X))


def expect_exact_zeros(Z, W, X, lam_z, lam_w):
    masks = clear_zeros(Z, W, X, lam_z), clear_zeros(W.T, Z.T, X.T, lam_w).T
    for name, factor, where in zip("ZW", (Z, W), masks, strict=True):
        summary = f"These entries of {name} should be exactly 0, not merely small."
        expect(factor[where] == 0, summary, yours=factor, should_be_0_at=np.argwhere(where))


@l2_pca_objective.claim("objective")
def test_value_matches_definition(Z, W, X, lam_z, lam_w):
    """The value is half the squared error plus the two penalties."""
    value = l2_pca_objective(Z, W, X, lam_z, lam_w)[0]
    expect_close(value, definition(Z, W, X, lam_z, lam_w), "your value")


@l2_pca_objective.claim("objective", examples=12)
def test_gradients_are_derivatives(Z, W, X, lam_z, lam_w):
    """Both gradients are derivatives of the value."""
    yours = l2_pca_objective(Z, W, X, lam_z, lam_w)[1]
    expect_gradients(lambda Z, W: (definition(Z, W, X, lam_z, lam_w), yours), Z=Z, W=W)


@l2_pca_objective.claim("objective", examples=5)
def test_is_not_convex(Z, W):
    """Half-way between the good fits (Z, W) and (-Z, -W), the value is higher."""
    Z, W = np.abs(Z) + 1, np.abs(W) + 1
    expect_above_chord(*(l2_pca_objective(t * Z, t * W, Z @ W, 0.2, 0.1)[0] for t in (1, -1, 0)))


@l2_pca_objective.claim("both-factors-need-a-penalty", examples=8, edge=True)
def test_one_penalty_can_be_dodged(Z, W, X, lam_w):
    """With lam_z = 0, moving the scale from W into Z makes the other penalty vanish too."""
    value = l2_pca_objective(1e6 * Z, W / 1e6, X, 0.0, lam_w)[0]
    expect_close(value, half_square(Z @ W - X), "your value", "the error alone")


@fit_l2_pca.claim("thresholded-singular-values")
def test_singular_values_are_thresholded(X, k, lam_z, lam_w):
    """The singular values of ZW are those of X, less sqrt(lam_z * lam_w), and not below 0."""
    yours = singular_values(np.matmul(*fit_l2_pca(X, k, lam_z, lam_w)))[:k]
    wanted, scale = thresholded(X, k, lam_z, lam_w), np.linalg.norm(X)
    expect_close(yours, wanted, "singular values of your ZW", tolerance=5e-3, scale=scale)


@fit_l2_pca.claim("both-factors-need-a-penalty")
def test_penalties_are_balanced(X, k, lam_z, lam_w):
    """The scale is shared out so that the two penalties are equal."""
    Z, W = fit_l2_pca(X, k, lam_z, lam_w)
    on_Z, on_W = lam_z * half_square(Z), lam_w * half_square(W)
    # Rescaling would gain (sqrt(on_Z) - sqrt(on_W))^2, so this follows from the stated accuracy.
    is_level = (np.sqrt(on_Z) - np.sqrt(on_W)) ** 2 <= 1e-6 * half_square(X)
    summary = "Moving scale from one factor to the other would lower f."
    expect(is_level, summary, your_penalty_on_Z=on_Z, your_penalty_on_W=on_W)


@fit_l2_pca.claim("thresholded-singular-values")
def test_reaches_global_minimum(X, k, lam_z, lam_w):
    """The objective is within 1e-6 * f(0, 0) of the smallest possible."""
    expect_l2_minimum(X, k, lam_z, lam_w)


@fit_l2_pca.claim("in-scikit-learn")
def test_shrinks_sklearns_components():
    """On real data ZW is scikit-learn's PCA with each component shrunk."""
    X = datasets.load("wine", rows=30)[0]
    expect_l2_minimum(X, 3, 8.0, 2.0)
    product, theirs = np.matmul(*fit_l2_pca(X, 3, 8.0, 2.0)), sklearn_product(X, 3, 4.0)
    expect_close(product, theirs, "your ZW", tolerance=5e-3, scale=np.linalg.norm(X))


@fit_l2_pca.claim("thresholded-singular-values", inputs=strong_penalties, examples=6, edge=True)
def test_strong_penalties_leave_nothing(X, k, lam_z, lam_w):
    """With the threshold above every singular value, or X all zero, the factors are zero."""
    expect_l2_minimum(X, k, lam_z, lam_w)


@fit_l1_pca.claim("the-l1-penalty")
def test_neither_factor_can_improve(X, k, lam_z, lam_w, rng):
    """A lasso refit of either factor lowers g by at most 1e-4 * g(0, 0)."""
    expect_l1_converged(X, k, lam_z, lam_w, rng)


@fit_l1_pca.claim("the-l1-penalty")
def test_zeros_are_exact(X, k, lam_z, lam_w, rng):
    """Entries that do not pay for their penalty are exactly zero."""
    expect_exact_zeros(*expect_l1_converged(X, k, lam_z, lam_w, rng), X, lam_z, lam_w)


@fit_l1_pca.claim("zero-is-a-trap", inputs=sparse_tables, examples=3)
def test_recovers_sparse_factors(X, k, lam_z, lam_w, rng, clean):
    """It finds sparse factors with their zeros and, unlike NMF, their negative entries."""

    def wrong_signs(Z, W):
        return np.sum(np.sign(Z @ W) != np.sign(clean))

    # Up to a third of random starts lose a factor, and (1/3)^20 < 1e-9.
    Z, W = best_restart(partial(fit_l1_pca, X, k, lam_z, lam_w), rng, wrong_signs, 0, tries=20)
    summary = "X is two sparse factors plus noise. From several starts, ZW missed their pattern."
    expect(wrong_signs(Z, W) == 0, summary, your_ZW=Z @ W, without_the_noise=clean)


@fit_l1_pca.claim("against-nmf")
def test_sparsity_is_tunable():
    """On real data it converges, and stronger penalties give more zeros."""
    X, zeros = datasets.load("wine", rows=20)[0], []
    for lam in (0.5, 2.5):
        Z, W = expect_l1_converged(X, 2, lam, lam, generator("wine"))
        zeros.append(int(np.sum(Z == 0) + np.sum(W == 0)))
    expect(zeros[0] < zeros[1], "The zeros did not grow in number.", your_numbers_of_zeros=zeros)


@fit_l1_pca.claim("zero-is-a-trap", inputs=strong_l1_penalties, examples=4, edge=True)
def test_factors_may_vanish(X, k, lam_z, lam_w, rng):
    """Under huge penalties, or with X all zero, both factors are exactly zero and not NaN."""
    Z, W = fit_l1_pca(X, k, lam_z, lam_w, rng)
    expect(not Z.any() and not W.any(), "Every entry should be 0.", your_Z=Z, your_W=W)
