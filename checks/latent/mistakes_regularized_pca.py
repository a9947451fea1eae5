import numpy as np

from checks.shared.factors import half_square
from mlkata.kit import generator, samples

from .test_regularized_pca import (
    L1_ACCURACY,
    clear_zeros,
    definition,
    fit_l1_pca,
    fit_l2_pca,
    l1_gains,
    l1_problems,
    l2_pca_objective,
    problems,
    singular_values,
    sparse_tables,
    thresholded,
)


def slopes(Z, W, X, lam_z, lam_w):
    return (Z @ W - X) @ W.T + lam_z * Z, Z.T @ (Z @ W - X) + lam_w * W


def objective(Z, W, X, in_value, in_gradients):
    return definition(Z, W, X, *in_value), slopes(Z, W, X, *in_gradients)


@l2_pca_objective.mistake("objective")
def penalties_swapped(Z, W, X, lam_z, lam_w):
    """The two strengths are swapped. lam_z goes with Z, and lam_w with W."""
    return objective(Z, W, X, (lam_w, lam_z), (lam_w, lam_z))


penalties_swapped.also(lambda Z, W, X, a, b: objective(Z, W, X, (a, b), (b, a)))


@l2_pca_objective.mistake("objective")
def penalties_not_halved(Z, W, X, lam_z, lam_w):
    """The penalties lack their factor 1/2."""
    return objective(Z, W, X, (2 * lam_z, 2 * lam_w), (2 * lam_z, 2 * lam_w))


penalties_not_halved.also(lambda Z, W, X, a, b: objective(Z, W, X, (2 * a, 2 * b), (a, b)))


def with_penalty(size, Z, W, X, lam_z, lam_w):
    value = half_square(Z @ W - X) + (lam_z * size(Z) + lam_w * size(W)) / 2
    return value, slopes(Z, W, X, lam_z, lam_w)


@l2_pca_objective.mistake("objective")
def penalties_use_another_norm(Z, W, X, lam_z, lam_w):
    """The penalties use the wrong norm. Square every entry, add up, and take no root."""
    return with_penalty(np.linalg.norm, Z, W, X, lam_z, lam_w)


penalties_use_another_norm.also(lambda *at: with_penalty(lambda A: np.linalg.norm(A, 2) ** 2, *at))


@l2_pca_objective.mistake("objective")
def penalty_gradients_missing(Z, W, X, lam_z, lam_w):
    """The gradients leave out the penalties. Each term of the value adds its own gradient."""
    return objective(Z, W, X, (lam_z, lam_w), (0, 0))


@l2_pca_objective.mistake("objective")
def penalty_gradients_off_by_two(Z, W, X, lam_z, lam_w):
    """The penalties' gradients are off by a factor of 2. The 1/2 cancels the exponent."""
    return objective(Z, W, X, (lam_z, lam_w), (2 * lam_z, 2 * lam_w))


penalty_gradients_off_by_two.also(lambda Z, W, X, a, b: objective(Z, W, X, (a, b), (a / 2, b / 2)))


@l2_pca_objective.mistake("task")
def gradients_not_paired(Z, W, X, lam_z, lam_w):
    """You return three things. Put the gradients in a pair: value, (for Z, for W)."""
    return definition(Z, W, X, lam_z, lam_w), *slopes(Z, W, X, lam_z, lam_w)


def from_svd(X, k, shrink, balance=1):
    U, s, Vt = np.linalg.svd(X, full_matrices=False)
    kept = shrink(s[:k])
    roots = np.sqrt(np.abs(kept))
    return U[:, :k] * roots * np.sign(kept) * balance, roots[:, None] * Vt[:k] / balance


def has_singular_values(*rules):
    """A symptom, since the factors can be scaled in many ways. A rule maps (s, lam_z, lam_w)."""

    def follows(rule, X, k, lam_z, lam_w):
        yours = singular_values(np.matmul(*fit_l2_pca(X, k, lam_z, lam_w)))[:k]
        wanted = np.sort(np.abs(rule(singular_values(X)[:k], lam_z, lam_w)))[::-1]
        return np.allclose(yours, wanted, atol=1e-3)

    return lambda: any(all(follows(rule, **c) for c in samples(problems, 20)) for rule in rules)


def less(amount):
    return lambda s, a, b: np.maximum(s - amount(a, b), 0)


WRONG_AMOUNTS = [np.multiply, np.add, lambda a, b: (a + b) / 2, lambda a, b: a, lambda a, b: b]


@fit_l2_pca.mistake(
    "thresholded-singular-values", symptom=has_singular_values(*map(less, WRONG_AMOUNTS))
)
def wrong_threshold(X, k, lam_z, lam_w):
    """You subtract the wrong amount from the singular values. It is sqrt(lam_z * lam_w)."""
    return from_svd(X, k, lambda s: np.maximum(s - lam_z * lam_w, 0))


wrong_threshold.also(lambda X, k, a, b: from_svd(X, k, lambda s: np.maximum(s - (a + b) / 2, 0)))


@fit_l2_pca.mistake(
    "thresholded-singular-values",
    symptom=has_singular_values(lambda s, a, b: s, lambda s, a, b: s * (s**2 > a * b)),
)
def not_shrunk(X, k, lam_z, lam_w):
    """The singular values that you keep are not shrunk. Each loses sqrt(lam_z * lam_w)."""
    return from_svd(X, k, lambda s: s)


@fit_l2_pca.mistake("thresholded-singular-values")
def not_clipped(X, k, lam_z, lam_w):
    """Small singular values go below zero, and their roots are NaN. They must stop at 0."""
    U, s, Vt = np.linalg.svd(X, full_matrices=False)
    roots, balance = np.sqrt(s[:k] - np.sqrt(lam_z * lam_w)), (lam_w / lam_z) ** 0.25
    return U[:, :k] * roots * balance, roots[:, None] * Vt[:k] / balance


def right_product_wrong_scales(X, k, lam_z, lam_w):
    Z, W = fit_l2_pca(X, k, lam_z, lam_w)
    wanted = thresholded(X, k, lam_z, lam_w)
    if not np.allclose(singular_values(Z @ W)[:k], wanted, atol=1e-4):
        return False
    return not np.isclose(lam_z * half_square(Z), lam_w * half_square(W), rtol=0.05) or None


@fit_l2_pca.mistake("both-factors-need-a-penalty", symptom=right_product_wrong_scales)
def scale_not_balanced(X, k, lam_z, lam_w):
    """The product ZW is right, but its scale is shared out wrongly. Give each factor the roots of
    the singular values, then multiply Z and divide W by (lam_w / lam_z) ** 0.25.
    """
    return from_svd(X, k, lambda s: thresholded(X, k, lam_z, lam_w))


scale_not_balanced.also(
    lambda X, k, a, b: from_svd(X, k, lambda s: thresholded(X, k, a, b), (a / b) ** 0.25)
)


@fit_l2_pca.mistake("objective")
def data_centred(X, k, lam_z, lam_w):
    """You centre X. Here it is used as it is given."""
    X = X - X.mean(axis=0)
    return from_svd(X, k, lambda s: thresholded(X, k, lam_z, lam_w), (lam_w / lam_z) ** 0.25)


def has_too_few_factors():
    X = np.diag([10.0, 1.0])
    shapes = [np.shape(fit_l2_pca.unchecked(X, 2, lam, lam)[0]) for lam in (0.5, 2.0)]
    return shapes == [(2, 2), (2, 1)]


@fit_l2_pca.mistake("thresholded-singular-values", symptom=has_too_few_factors)
def zero_factors_dropped(X, k, lam_z, lam_w):
    """You leave out the factors that the penalty makes zero. Keep all k of them."""
    kept = np.trim_zeros(thresholded(X, k, lam_z, lam_w))
    return from_svd(X, len(kept), lambda s: kept, (lam_w / lam_z) ** 0.25)


def soft(z, t):
    return z - np.clip(z, -t, t)


def descent(X, k, lam_z, lam_w, rounds=100, guard=1e-300):
    Z, W = from_svd(X, k, lambda s: s)
    for _ in range(rounds):
        before = Z @ W
        for A, B, data, lam in [(Z, W, X, lam_z), (W.T, Z.T, X.T, lam_w)]:
            for c, row in enumerate(B):
                size = row @ row
                A[:, c] = soft((data - A @ B) @ row + size * A[:, c], lam) / (size + guard)
        if not np.abs(Z @ W - before).max() > 1e-5:
            break
    return Z, W


def l1_fits(inputs=l1_problems):
    cases = [[c[name] for name in fit_l1_pca.parameters] for c in samples(inputs, 6)]
    return [(*fit_l1_pca(X, k, a, b, rng), X, a, b) for X, k, a, b, rng in cases]


def worst_gain(change=lambda a, b: (a, b)):
    return max(
        max(l1_gains(Z, W, X, *change(a, b)).values()) / half_square(X)
        for Z, W, X, a, b in l1_fits()
    )


def solves_instead(*changes):
    return lambda: min(map(worst_gain, changes)) < L1_ACCURACY < worst_gain()


@fit_l1_pca.mistake("the-l1-penalty", symptom=solves_instead(lambda a, b: (b, a)))
def l1_penalties_swapped(X, k, lam_z, lam_w, rng):
    """The two strengths are swapped. lam_z goes with Z, and lam_w with W."""
    return descent(X, k, lam_w, lam_z)


@fit_l1_pca.mistake(
    "both-factors-need-a-penalty", symptom=solves_instead(lambda a, b: (a, a), lambda a, b: (b, b))
)
def one_strength_for_both(X, k, lam_z, lam_w, rng):
    """You use the same strength for both factors. Z has lam_z, and W has lam_w."""
    return descent(X, k, lam_z, lam_z)


@fit_l1_pca.mistake(
    "the-l1-penalty",
    symptom=solves_instead(lambda a, b: (a / 2, b / 2), lambda a, b: (2 * a, 2 * b)),
)
def l1_penalties_off_by_two(X, k, lam_z, lam_w, rng):
    """The penalties are off by a factor of 2. The squared error has a 1/2 and they have none."""
    return descent(X, k, lam_z / 2, lam_w / 2)


def small_where_zero_belongs():
    stray = np.concatenate([Z[clear_zeros(Z, W, X, a)] for Z, W, X, a, _ in l1_fits()])
    return np.mean(stray != 0) > 0.5 and np.median(np.abs(stray)) < 0.02 and worst_gain() < 0.02


@fit_l1_pca.mistake("the-l1-penalty", symptom=small_where_zero_belongs)
def no_exact_zeros(X, k, lam_z, lam_w, rng):
    """Your factors are nearly right, but there are no exact zeros. A subgradient step only hovers
    near 0: apply the soft threshold instead.
    """
    return tuple(factor + 1e-9 for factor in descent(X, k, lam_z, lam_w))


def on_its_way():
    """Nearly right on a single entry, but at rest for no objective on larger problems."""
    Z, W = fit_l1_pca(np.array([[4.5]]), 1, 1.0, 1.0, generator(0))
    strengths = [lambda a, b: (a, b), lambda a, b: (b, a), lambda a, b: (a, a), lambda a, b: (b, b)]
    is_moving = min(map(worst_gain, strengths)) > L1_ACCURACY
    return abs((Z @ W).item() - 4) < 0.1 and is_moving and not small_where_zero_belongs()


@fit_l1_pca.mistake("the-l1-penalty", symptom=on_its_way)
def stops_too_early(X, k, lam_z, lam_w, rng):
    """The fit has not settled. Update Z and W in turn, each from the other's latest values, until
    nothing moves.
    """
    return descent(X, k, lam_z, lam_w, rounds=1)


@fit_l1_pca.mistake(
    "zero-is-a-trap", symptom=lambda: not any(np.any(Z @ W) for Z, W, *_ in l1_fits(sparse_tables))
)
def collapses_to_zero(X, k, lam_z, lam_w, rng):
    """Both factors fall to zero, and cannot leave it. Start from the SVD and not from small
    numbers. In each update, add that factor's own part back to the residual, and divide by the
    squared norm only after thresholding.
    """
    return np.zeros((len(X), k)), np.zeros((k, X.shape[1]))


def nan_only_when_a_factor_dies():
    X = np.array([[5.0, 4], [3, 6], [4, 4]])
    weak, strong = (fit_l1_pca.unchecked(X, 1, lam, lam, generator(0)) for lam in (0.2, 100.0))
    return np.isfinite(weak[0]).all() and any(np.isnan(factor).any() for factor in strong)


@fit_l1_pca.mistake("zero-is-a-trap", symptom=nan_only_when_a_factor_dies)
def divides_by_dead_factor(X, k, lam_z, lam_w, rng):
    """You divide by the squared norm of a factor that has become zero. In that case set its
    partner to zero too.
    """
    return descent(X, k, lam_z, lam_w, guard=0)
