import numpy as np

from checks.shared.factors import are_all_alike
from mlkata.kit import generator, samples

from .test_collaborative_filtering import (
    ACCURACY,
    best_users,
    definition,
    fit_ratings,
    fit_users,
    gains,
    planted_ratings,
    predictions,
    problems,
    ratings_objective,
    tiny_problem,
)


def slopes(Z, W, a, b, X, lam):
    R = np.nan_to_num(predictions(Z, W, a, b) - X)
    return R @ W.T + lam * Z, Z.T @ R + lam * W, R.sum(axis=1) + lam * a, R.sum(axis=0) + lam * b


def objective(*arguments):
    return definition(*arguments), slopes(*arguments)


def without_zeros(X):
    return np.where(X == 0, np.nan, X)


@ratings_objective.mistake("missing-is-not-zero")
def missing_counted_as_zero(Z, W, a, b, X, lam):
    """You treat a missing rating as a rating of 0. Set its residual to 0 instead."""
    return objective(Z, W, a, b, np.nan_to_num(X), lam)


missing_counted_as_zero.also(
    lambda *args: (definition(*args), slopes(*args[:4], np.nan_to_num(args[4]), args[5]))
)


@ratings_objective.mistake("missing-is-not-zero")
def zero_counted_as_missing(Z, W, a, b, X, lam):
    """You leave out ratings of 0. Only np.nan is missing: find it with np.isnan."""
    return objective(Z, W, a, b, without_zeros(X), lam)


def nan_only_with_gaps(Z, W, a, b, X, lam):
    value, gradients = ratings_objective.unchecked(Z, W, a, b, X, lam)
    has_nan = any(np.isnan(part).any() for part in (value, *gradients))
    return has_nan if np.isnan(X).any() else (False if has_nan else None)


@ratings_objective.mistake("missing-is-not-zero", symptom=nan_only_with_gaps)
def nan_leaks(Z, W, a, b, X, lam):
    """The missing ratings leak into the result. 0 * np.nan is still NaN, and X == np.nan is never
    true: use np.where with np.isnan(X).
    """
    leak = 0 * X.sum()
    return definition(Z, W, a, b, X, lam) + leak, slopes(Z, W, a, b, X, lam)


@ratings_objective.mistake("objective")
def biases_not_penalised(Z, W, a, b, X, lam):
    """The biases escape the penalty. Here a and b are penalised like Z and W."""
    value = definition(Z, W, a, b, X, lam) - lam / 2 * (a @ a + b @ b)
    return value, slopes(Z, W, a, b, X, lam)[:2] + slopes(Z, W, a, b, X, 0)[2:]


biases_not_penalised.also(
    lambda *args: (definition(*args), slopes(*args)[:2] + slopes(*args[:5], 0)[2:])
)


@ratings_objective.mistake("gradients")
def penalty_once_for_each_rating(Z, W, a, b, X, lam):
    """You add the penalty's gradient once for each rating. Add it once, outside the loop."""
    for_Z, for_W, for_a, for_b = slopes(Z, W, a, b, X, 0)
    users, items = lam * np.isfinite(X).sum(axis=1), lam * np.isfinite(X).sum(axis=0)
    gradients = for_Z + users[:, None] * Z, for_W + items * W, for_a + users * a, for_b + items * b
    return definition(Z, W, a, b, X, lam), gradients


def adds_user_biases_across():
    Z, W, a, b = np.zeros((2, 1)), np.zeros((1, 2)), np.array([1.0, 4]), np.array([0.5, -2])
    X = np.array([[1.0, 3], [-2, 5]])
    return np.isclose(
        ratings_objective(Z, W, a, b, X, 0.0)[0], definition(Z, W, 0 * a, a + b, X, 0)
    )


@ratings_objective.mistake("objective", symptom=adds_user_biases_across)
def user_biases_along_wrong_axis(Z, W, a, b, X, lam):
    """Adding a to a matrix gives each column one of its entries. Each row needs one: a[:, None]."""
    errors = Z @ W + a + b - X
    return objective(Z, W, a, b, predictions(Z, W, a, b) - errors, lam)


@ratings_objective.mistake("task")
def gradients_not_grouped(Z, W, a, b, X, lam):
    """You return five things. Group the gradients: value, (for Z, for W, for a, for b)."""
    return definition(Z, W, a, b, X, lam), *slopes(Z, W, a, b, X, lam)


@fit_users.mistake("missing-is-not-zero")
def missing_fitted_as_zero(W, b, X, lam):
    """You fit the missing ratings as if they were known. Each user's regression has only the items
    that the user rated, on both sides of the system.
    """
    return best_users(W, b, np.nan_to_num(X), lam)


missing_fitted_as_zero.also(lambda W, b, X, lam: best_users(W, b, np.where(np.isnan(X), b, X), lam))


@fit_users.mistake("missing-is-not-zero")
def zeros_dropped(W, b, X, lam):
    """You leave out ratings of 0. Only np.nan is missing: find it with np.isnan."""
    return best_users(W, b, without_zeros(X), lam)


@fit_users.mistake("one-user-at-a-time")
def item_biases_not_subtracted(W, b, X, lam):
    """The item biases are not taken off. The regression's targets are the ratings minus b."""
    return best_users(W, 0 * b, X, lam)


item_biases_not_subtracted.also(lambda W, b, X, lam: best_users(W, -b, X, lam))


@fit_users.mistake("one-user-at-a-time")
def ratings_and_items_misaligned(W, b, X, lam):
    """The ratings are paired with the wrong items. Make one mask from the whole row, before
    dropping anything, and use it on the ratings, W and b.
    """
    packed = np.take_along_axis(X, np.argsort(np.isnan(X), axis=1, kind="stable"), axis=1)
    return best_users(W, b, packed, lam)


@fit_users.mistake("one-user-at-a-time")
def penalty_times_count(W, b, X, lam):
    """You multiply lam by the user's number of ratings. Here every user has the same penalty."""
    users = [best_users(W, b, x[None], lam * max(np.isfinite(x).sum(), 1)) for x in X]
    return tuple(np.concatenate(part) for part in zip(*users, strict=True))


@fit_users.mistake("one-user-at-a-time")
def users_with_few_ratings_skipped(W, b, X, lam):
    """You skip users with few ratings. With the penalty, even one rating has a unique best fit."""
    return best_users(W, b, without_users_below(len(W), X), lam)


def without_users_below(count, X):
    return np.where(np.isfinite(X).sum(axis=1, keepdims=True) < count, np.nan, X)


users_with_few_ratings_skipped.also(
    lambda W, b, X, lam: best_users(W, b, without_users_below(len(W) + 1, X), lam)
)


def each_user(features, targets, penalties):
    """A ridge regression on each row's known targets, with a penalty for each feature."""
    rated = np.isfinite(targets)[:, None] * features
    inverses = np.linalg.pinv(rated @ features.T + np.diag(penalties))
    return (inverses @ rated @ np.nan_to_num(targets)[:, :, None])[:, :, 0]


@fit_users.mistake("one-user-at-a-time")
def user_bias_not_penalised(W, b, X, lam):
    """The user's bias escapes the penalty. Add lam to all k + 1 entries of the diagonal."""
    users = each_user(np.vstack([W, np.ones(len(b))]), X - b, [lam] * len(W) + [0])
    return users[:, :-1], users[:, -1]


def in_turn(first, second, targets, lam):
    found = each_user(first, targets, [lam] * len(first))
    return found, each_user(second, targets - found @ first, [lam] * len(second))


@fit_users.mistake("one-user-at-a-time")
def tastes_and_bias_fitted_in_turn(W, b, X, lam):
    """You fit the tastes and the bias one after the other, but each changes the best value of the
    other. Solve for them together, with a feature that is always 1.
    """
    Z, a = in_turn(W, np.ones((1, len(b))), X - b, lam)
    return Z, a[:, 0]


@tastes_and_bias_fitted_in_turn.also
def bias_fitted_first(W, b, X, lam):
    a, Z = in_turn(np.ones((1, len(b))), W, X - b, lam)
    return Z, a[:, 0]


def alternate(X, W, lam, rounds=60, subtract_a=True):
    b = np.zeros(X.shape[1])
    for _ in range(rounds):
        Z, a = best_users(W, b, X, lam)
        items, b = best_users(Z.T, subtract_a * a, X.T, lam)
        W, before = items.T, W
        if np.abs(W - before).max() < 1e-4 and W.any():
            break
    return Z, W, a, b


def fits(inputs, count):
    cases = [(c["X"], c["k"], c["lam"], c["rng"]) for c in samples(inputs, count)]
    return [(fit_ratings(*case), case[0], case[2]) for case in cases]


def worst_gain(change=lambda X: X):
    return max(
        max(gains(*model, change(X), lam).values()) / np.nansum(X**2) * 2
        for model, X, lam in fits(problems, 5)
    )


def fits_instead(change):
    return lambda: worst_gain(change) < 10 * ACCURACY < worst_gain()


@fit_ratings.mistake("missing-is-not-zero", symptom=fits_instead(np.nan_to_num))
def gaps_filled_with_zeros(X, k, lam, rng):
    """You fill the gaps with 0 and then fit them. Keep them as np.nan, and leave them out."""
    return alternate(np.nan_to_num(X), rng.standard_normal((k, X.shape[1])), lam)


@fit_ratings.mistake("objective", symptom=fits_instead(lambda X: X - np.nanmean(X)))
def mean_subtracted_again(X, k, lam, rng):
    """You subtract the mean of the ratings. That has been done already: use X as it is given."""
    return alternate(X - np.nanmean(X), rng.standard_normal((k, X.shape[1])), lam, 200)


def items_ignore_user_biases():
    return worst_gain() > ACCURACY and all(
        a.any() and np.allclose(best_users(Z.T, 0 * a, X.T, lam)[1], b, atol=1e-3)
        for (Z, _, a, b), X, lam in fits(problems, 5)
    )


@fit_ratings.mistake("alternating-least-squares", symptom=items_ignore_user_biases)
def user_biases_not_subtracted(X, k, lam, rng):
    """The items are fitted without the users' biases. Their targets are the ratings minus a."""
    return alternate(X, rng.standard_normal((k, X.shape[1])), lam, subtract_a=False)


def planted_factors():
    return fits(planted_ratings, 1)[0][0][:2]


@fit_ratings.mistake("the-start", symptom=lambda: not np.any(np.matmul(*planted_factors())))
def starts_at_zero(X, k, lam, rng):
    """Z and W are stuck at zero, so only the biases are fitted. Start W at random."""
    return alternate(X, np.zeros((k, X.shape[1])), lam, 40)


@fit_ratings.mistake("the-start", symptom=lambda: are_all_alike(*planted_factors()))
def constant_start(X, k, lam, rng):
    """All k factors are the same, as they stay when they start equal. Start W at random."""
    Z, W, a, b = alternate(X, np.ones((1, X.shape[1])), lam)
    return np.tile(Z, k) / k**0.5, np.tile(W, (k, 1)) / k**0.5, a, b


def last_step_exact_but_unfinished():
    """One side is the exact answer to the other, which has not caught up."""
    found = [sorted(gains(*model, X, lam).values()) for model, X, lam in fits(problems, 5)]
    X = samples(planted_ratings, 1)[0]["X"]
    Z, W, a, b = fit_ratings(X, 2, 1.0, generator(0))
    uses_all = np.linalg.matrix_rank(Z @ W) == 2 and a.any() and b.any()
    is_exact = all(small < 1e-9 for small, _ in found) and not items_ignore_user_biases()
    return uses_all and is_exact and worst_gain() > ACCURACY


@fit_ratings.mistake("alternating-least-squares", symptom=last_step_exact_but_unfinished)
def stops_too_early(X, k, lam, rng):
    """One side fits the other, but not the reverse. Update users and items in turn, each from the
    other's latest factors and biases, until f stops falling.
    """
    return alternate(X, rng.standard_normal((k, X.shape[1])), lam, 1)


stops_too_early.also(lambda X, k, lam, rng: alternate(X, rng.random((k, X.shape[1])), lam, 5))


def only_strangers_are_wrong():
    X = np.pad([[3.0, -1], [-2, 2]], (0, 1), constant_values=np.nan)
    Z, W, _, _ = fit_ratings(X, 2, 1.0, generator(0))
    return max(np.abs(Z[-1]).max(), np.abs(W[:, -1]).max()) > 1e-3 and worst_gain() <= ACCURACY


@fit_ratings.mistake("an-unseen-user", symptom=only_strangers_are_wrong)
def strangers_keep_their_start(X, k, lam, rng):
    """A user or item with no ratings is left with factors that are not zero. Only the penalty acts
    on those, so do not skip them: set them to 0.
    """
    first = rng.standard_normal((k, X.shape[1]))
    Z, W, a, b = alternate(X, first, lam, 200)
    return Z, np.where(np.isnan(X).all(axis=0), first, W), a, b


def runs_out_of_factors():
    if fit_ratings.raises(*tiny_problem(4)):
        return not fit_ratings.raises(*tiny_problem(2)) and worst_gain() <= ACCURACY
    return len(fit_ratings.unchecked(*tiny_problem(4))[1]) in {2, 3}


@fit_ratings.mistake("the-start", symptom=runs_out_of_factors)
def start_has_too_few_factors(X, k, lam, rng):
    """It breaks when k exceeds the number of users or items. The SVD has only min(n, d) factors, so
    pad such a start to k, or start W at random.
    """
    return alternate(X, np.linalg.svd(np.nan_to_num(X))[2][:k], lam, 200)
