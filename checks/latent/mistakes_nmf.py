import numpy as np

from checks.shared.factors import are_all_alike, half_square
from mlkata.kit import close, generator, samples

from .test_nmf import (
    ACCURACY,
    definition,
    descended,
    faint_digits,
    fit_nmf,
    gains,
    is_either,
    nmf_objective,
    problems,
    small_point,
    update_factors,
    w_first,
    word_counts,
    z_first,
)


def slopes(Z, W, X, factor=1):
    return factor * (Z @ W - X) @ W.T, factor * Z.T @ (Z @ W - X)


@nmf_objective.mistake("objective")
def error_not_halved(Z, W, X):
    """The squared error lacks its factor 1/2."""
    return 2 * definition(Z, W, X), slopes(Z, W, X, 2)


error_not_halved.also(lambda Z, W, X: (2 * definition(Z, W, X), slopes(Z, W, X)))


@nmf_objective.mistake("objective")
def wrong_matrix_norm(Z, W, X):
    """The value uses the wrong norm. Square every entry of ZW - X, add up, and take no root."""
    return np.linalg.norm(Z @ W - X) / 2, slopes(Z, W, X)


wrong_matrix_norm.also(lambda Z, W, X: (np.linalg.norm(Z @ W - X, 2) ** 2 / 2, slopes(Z, W, X)))


@nmf_objective.mistake("gradients")
def residual_sign_flipped(Z, W, X):
    """The gradients have the wrong sign. The residual is ZW - X, not X - ZW."""
    return definition(Z, W, X), slopes(Z, W, X, -1)


@nmf_objective.mistake("gradients")
def gradients_clipped(Z, W, X):
    """You clip the gradients at 0. Only the factors must be non-negative."""
    return definition(Z, W, X), tuple(np.maximum(slope, 0) for slope in slopes(Z, W, X))


@nmf_objective.mistake("task")
def gradients_not_paired(Z, W, X):
    """You return three things. Put the gradients in a pair: value, (for Z, for W)."""
    return definition(Z, W, X), *slopes(Z, W, X)


def in_either_order(rule):
    """Declares a mistake in the rule for one factor, whichever factor is updated first."""

    def version(order):
        return lambda Z, W, X: order(Z, W, X, rule)

    first = version(z_first)
    first.__name__, first.__doc__ = rule.__name__, rule.__doc__
    read = "zeros" if "denominator" in rule.__name__ else "multiplicative-updates"
    entry = update_factors.mistake(read)(first)
    entry.also(version(w_first))
    return entry


@update_factors.mistake("why-the-error-never-rises")
def both_from_old_factors(Z, W, X):
    """You compute both updates from the old factors, which corrects the same error twice. The
    second update must use the result of the first.
    """
    return descended(Z, W, X), descended(W.T, Z.T, X.T).T


@update_factors.mistake("multiplicative-updates")
def one_factor_not_updated(Z, W, X):
    """One factor comes back unchanged. A round updates both."""
    return descended(Z, W, X), W


one_factor_not_updated.also(lambda Z, W, X: (Z, descended(W.T, Z.T, X.T).T))


@in_either_order
def ratio_upside_down(Z, W, X):
    """The ratio is upside down. The term with X goes on top."""
    return Z * (Z @ W @ W.T) / (X @ W.T)


@in_either_order
def ratio_replaces_factor(Z, W, X):
    """You replace the factor by the ratio. Multiply the factor by it."""
    return (X @ W.T) / (Z @ W @ W.T)


@in_either_order
def zero_denominator(Z, W, X):
    """A row or column of zeros makes a ratio 0 / 0. Add a tiny constant to each denominator,
    inside its brackets.
    """
    return Z * (X @ W.T) / (Z @ W @ W.T)


zero_denominator.also(
    lambda *at: z_first(*at, lambda Z, W, X: Z * (X @ W.T) / (Z @ W @ W.T) + 1e-9)
)


@in_either_order
def tiny_denominator(Z, W, X):
    """You guard only against an exact 0, and a tiny denominator makes the ratio overflow. Add a
    tiny constant to every denominator.
    """
    below = Z @ W @ W.T
    return Z * (X @ W.T / np.where(below == 0, 1e-12, below))


def falls_short_only_for_small_denominators():
    large = (
        np.array([[1e3, 2e3], [3e3, 1e3]]),
        np.array([[2e3, 1e3], [1e3, 4e3]]),
        np.full((2, 2), 1e7),
    )
    is_right = is_either(update_factors(*large), z_first(*large), w_first(*large))
    return is_right and update_factors(*small_point())[0].item() < 1 - 1e-5


@update_factors.mistake("zeros", symptom=falls_short_only_for_small_denominators)
def guard_too_large(Z, W, X):
    """The constant that guards the division changes the answer. Keep it at 1e-9 or less."""
    return z_first(Z, W, X, lambda Z, W, X: Z * (X @ W.T) / (Z @ W @ W.T + 1e-6))


def rounds(X, Z, W, count=300, guard=1e-12, negligible=None):
    for _ in range(count):
        before = Z, W
        Z, W = z_first(Z, W, X, lambda Z, W, X: Z * (X @ W.T) / (Z @ W @ W.T + guard))
        if negligible and definition(*before, X) - definition(Z, W, X) < negligible:
            break
    return Z, W


def start(X, k, rng):
    return rng.random((len(X), k)), rng.random((k, X.shape[1]))


def fits(inputs=word_counts):
    return [(*fit_nmf(c["X"], c["k"], c["rng"]), c["X"]) for c in samples(inputs, 4)]


def has_negative_entries():
    return any(min(Z.min(), W.min()) < 0 for Z, W, _ in fits() + fits(problems))


@fit_nmf.mistake("the-start", symptom=has_negative_entries)
def negative_entries(X, k, rng):
    """Your factors have negative entries. Start from positive numbers, as rng.random gives, do not
    centre X, and clip at 0 after any step that subtracts.
    """
    return rounds(X, rng.standard_normal((len(X), k)), rng.standard_normal((k, X.shape[1])), 50)


@fit_nmf.mistake("the-start", symptom=lambda: not any(np.any(Z @ W) for Z, W, _ in fits()))
def starts_at_zero(X, k, rng):
    """The factors are stuck at zero, since an update only multiplies them. Start from random
    positive numbers.
    """
    return np.zeros((len(X), k)), np.zeros((k, X.shape[1]))


@fit_nmf.mistake("the-start", symptom=lambda: all(are_all_alike(Z, W) for Z, W, _ in fits()))
def constant_start(X, k, rng):
    """All k parts are the same, as they stay when they start equal. Start from random numbers."""
    Z, W = rounds(X, np.ones((len(X), 1)), np.ones((1, X.shape[1])), 30)
    return np.tile(Z / k, k), np.tile(W, (k, 1))


def is_unfinished(Z, W, X):
    return max(gains(Z, W, X).values()) > ACCURACY * half_square(X)


def right_only_when_one_round_is_enough():
    X = np.outer([1.0, 2, 4], [3.0, 1])
    if definition(*fit_nmf(X, 1, generator(0)), X) > 1e-9 or has_negative_entries():
        return False
    is_short = any(is_unfinished(*fit) for fit in fits() + fits(problems))
    return is_short and not is_clipped_least_squares()


@fit_nmf.mistake("when-to-stop", symptom=right_only_when_one_round_is_enough)
def stops_too_early(X, k, rng):
    """The loop stops while the error is still falling. The updates are slow: run hundreds of
    rounds, each from the result of the last.
    """
    return rounds(X, *start(X, k, rng), 1)


stops_too_early.also(lambda X, k, rng: rounds(X, *start(X, k, rng), 8))


def unfinished_only_for_small_entries():
    if has_negative_entries() or any(is_unfinished(*fit) for fit in fits() + fits(problems)):
        return False
    X, k, rng = faint_digits()
    small, large = (is_unfinished(*fit_nmf(each, k, rng), each) for each in (X, 1000 * X))
    return small and not large and not is_clipped_least_squares()


@fit_nmf.mistake("when-to-stop", symptom=unfinished_only_for_small_entries)
def constant_too_large_for_small_entries(X, k, rng):
    """The fit falls short only when the entries of X are small. If you stop when f falls by less
    than a fixed number, make that number a share of f(0, 0). Keep any guard at 1e-9 or less.
    """
    return rounds(X, *start(X, k, rng), negligible=1e-4)


def clipped_fit(W, X):
    return np.maximum(X @ np.linalg.pinv(W), 0)


def is_clipped_least_squares():
    X, k, rng = faint_digits()
    Z, W = fit_nmf(X, k, rng)
    pairs = [(Z, clipped_fit(W, X)), (W.T, clipped_fit(Z.T, X.T))]
    return is_unfinished(Z, W, X) and any(close(a, b, 1e-5, a.max()) for a, b in pairs if a.any())


@fit_nmf.mistake("multiplicative-updates", symptom=is_clipped_least_squares)
def least_squares_clipped(X, k, rng):
    """You solve least squares and then clip at 0. That is not the best non-negative factor, as the
    other entries should adjust. Use the multiplicative updates, or scipy.optimize.nnls.
    """
    Z, W = start(X, k, rng)
    for _ in range(30):
        Z, W = z_first(Z, W, X, lambda Z, W, X: clipped_fit(W, X))
    return Z, W


def nan_only_with_zero_lines():
    X = np.array([[1.0, 2, 0], [3, 1, 0], [0, 0, 0]])
    plain, padded = (fit_nmf.unchecked(each, 1, generator(0)) for each in (X[:2, :2], X))
    return np.isfinite(plain[0]).all() and np.isnan(padded[0]).any()


@fit_nmf.mistake("zeros", symptom=nan_only_with_zero_lines)
def division_not_guarded(X, k, rng):
    """A row or column of zeros leads to 0 / 0. Add a tiny constant to each denominator."""
    return rounds(X, *start(X, k, rng), guard=0)
