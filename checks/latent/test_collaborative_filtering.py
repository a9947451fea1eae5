from functools import partial

import numpy as np

from checks.shared import datasets
from checks.shared.factors import (
    best_restart,
    expect_above_chord,
    expect_gradients,
    factor_points,
    half_square,
    stationary_fit,
    value_and_gradients,
)
from mlkata.kit import Floats, Parts, expect, expect_close, generator, learner, oracle

ACCURACY = 1e-5


def with_gaps(draw, X):
    """Some ratings are missing and some are 0, but every user and item keeps at least one."""
    n, d = X.shape
    missing = draw.rng.random((n, d)) < 0.4
    missing[np.arange(n), draw.rng.integers(d, size=n)] = False
    missing[draw.rng.integers(n, size=d), np.arange(d)] = False
    return np.where(missing, np.nan, X * (draw.rng.random((n, d)) < 0.85) + 0.0)


def with_strangers(draw, case):
    X = case["X"].copy()
    X[draw.size(0, len(X) - 1)] = X[:, draw.size(0, X.shape[1] - 1)] = np.nan
    return {**case, "X": X}


def points(draw):
    point = factor_points(draw)
    n, d = point["X"].shape
    biases = {"a": draw.array(n), "b": draw.array(d)}
    return {**point, **biases, "X": with_gaps(draw, point["X"]), "lam": draw.positive()}


def points_with_strangers(draw):
    return with_strangers(draw, points(draw))


def problems(draw):
    X = with_gaps(draw, draw.array(draw.size(3, 7), draw.size(3, 5)))
    draw.assume(np.nansum(X**2) > 10)
    lam = draw.choice(0.5, 2.0, 1.5)
    return {"X": X, "k": draw.size(1, 3), "lam": lam, "rng": draw.generator()}


def problems_with_strangers(draw):
    problem = with_strangers(draw, problems(draw))
    draw.assume(np.nansum(problem["X"] ** 2) > 5)
    return problem


def tiny_problem(k):
    return np.array([[3.0, -1], [-2, 2], [np.nan, 1]]), k, 1.0, generator("tiny")


def planted_ratings(draw):
    """Two tastes of equal strength and both biases. A fifth of each row and column is hidden."""
    n, d = 20, 15

    def tastes(length):
        angles = draw.rng.permutation(length) * 2 * np.pi / length
        return 1.5 * np.array([np.cos(angles), np.sin(angles)])

    truth = tastes(n).T @ tastes(d) + draw.rng.uniform(-1, 1, (n, 1)) + draw.rng.uniform(-1, 1, d)
    hidden = (draw.rng.permutation(n)[:, None] + draw.rng.permutation(d)) % 5 == 0
    X = np.where(hidden, np.nan, truth)
    return {"X": X, "k": 2, "lam": 1.0, "rng": draw.generator(), "truth": truth}


def predictions(Z, W, a, b):
    return np.add.outer(a, b) + Z @ W


def definition(Z, W, a, b, X, lam):
    errors = (predictions(Z, W, a, b) - X)[~np.isnan(X)]
    return half_square(errors) + lam * sum(map(half_square, (Z, W, a, b)))


def best_users(W, b, X, lam):
    """Ridge regression in its dual form, in which a missing rating gets a weight of zero."""
    rated = ~np.isnan(X)
    K = (W.T @ W + 1) * (rated[:, :, None] & rated[:, None]) + lam * np.eye(len(b))
    duals = np.linalg.solve(K, np.nan_to_num(X - b)[:, :, None])[:, :, 0]
    return duals @ W.T, duals.sum(axis=1)


def gains(Z, W, a, b, X, lam):
    def gain(Z, W, a, b, X):
        best_Z, best_a = best_users(W, b, X, lam)
        return definition(Z, W, a, b, X, lam) - definition(best_Z, W, best_a, b, X, lam)

    return {"Z and a": gain(Z, W, a, b, X), "W and b": gain(W.T, Z.T, b, a, X.T)}


def wines(rows):
    """A real table with a fifth of its entries hidden, and the whole of it."""
    truth = datasets.load("wine", rows)[0]
    return np.where(np.random.default_rng(0).random(truth.shape) < 0.2, np.nan, truth), truth


@oracle
def sklearn_users(W, b, X, lam):
    from sklearn.linear_model import ridge_regression

    features = np.column_stack([W.T, np.ones(len(b))])
    rows = zip(X - b, ~np.isnan(X), strict=True)
    return np.array([ridge_regression(features[rated], x[rated], lam) for x, rated in rows])


@learner(inputs=points)
def ratings_objective(Z, W, a, b, X, lam):
    return value_and_gradients(Z=Z, W=W, a=a, b=b)


@learner(inputs=points)
def fit_users(W, b, X, lam):
    return Parts(Z=Floats(len(X), len(W)), a=Floats(len(X)))


@learner(inputs=problems, examples=8)
def fit_ratings(X, k, lam, rng):
    n, d = X.shape
    return Parts(Z=Floats(n, k), W=Floats(k, d), a=Floats(n), b=Floats(d))


def expect_value(Z, W, a, b, X, lam):
    value = ratings_objective(Z, W, a, b, X, lam)[0]
    expect_close(value, definition(Z, W, a, b, X, lam), "your value")


def expect_slopes(Z, W, a, b, X, lam):
    yours = ratings_objective(Z, W, a, b, X, lam)[1]
    expect_gradients(lambda **model: (definition(**model, X=X, lam=lam), yours), Z=Z, W=W, a=a, b=b)


def expect_best_users(W, b, X, lam):
    (Z, a), (best_Z, best_a) = fit_users(W, b, X, lam), best_users(W, b, X, lam)
    expect_close(Z, best_Z, "your Z", "the best Z")
    expect_close(a, best_a, "your a", "the best a")


def expect_converged(X, k, lam, rng):
    value, refit = (partial(each, X=X, lam=lam) for each in (definition, gains))
    allowed = ACCURACY * np.nansum(X**2) / 2
    return stationary_fit(partial(fit_ratings, X, k, lam), rng, value, refit, allowed)


def expect_predictions(X, k, lam, rng, truth, share):
    def error(*model):
        return np.sqrt(np.mean((predictions(*model) - truth)[np.isnan(X)] ** 2))

    plain = np.sqrt(np.mean((np.nanmean(X, axis=0) - truth)[np.isnan(X)] ** 2))
    yours = error(*best_restart(partial(fit_ratings, X, k, lam), rng, error, share * plain))
    expect(
        yours <= share * plain,
        "From several starts, the root mean squared error on the missing entries is too large.",
        your_error=yours,
        allowed=share * plain,
        error_of_the_item_means=plain,
    )


@ratings_objective.claim("objective")
def test_value_matches_definition(Z, W, a, b, X, lam):
    """The value is half the squared error on the known ratings, plus the penalty."""
    expect_value(Z, W, a, b, X, lam)


@ratings_objective.claim("gradients", examples=6)
def test_gradients_are_derivatives(Z, W, a, b, X, lam):
    """All four gradients are derivatives of the value."""
    expect_slopes(Z, W, a, b, X, lam)


@ratings_objective.claim("missing-is-not-zero", examples=8)
def test_missing_is_not_zero(Z, W, a, b, X, lam):
    """Filling the gaps with 0 adds half the squares of the predictions there."""
    gaps, zeros = (ratings_objective(Z, W, a, b, each, lam)[0] for each in (X, np.nan_to_num(X)))
    added = half_square(predictions(Z, W, a, b)[np.isnan(X)])
    expect_close(zeros - gaps, added, "your increase", scale=zeros + 1)


@ratings_objective.claim("the-start", examples=5)
def test_is_not_convex(Z, W, a, b):
    """Half-way between the good fits (Z, W) and (-Z, -W), the value is higher."""
    Z, W = np.abs(Z) + 1, np.abs(W) + 1
    X = predictions(Z, W, a, b)
    expect_above_chord(*(ratings_objective(t * Z, t * W, a, b, X, 0.2)[0] for t in (1, -1, 0)))


@ratings_objective.claim("objective", inputs=points_with_strangers, examples=3, edge=True)
def test_no_ratings_and_no_penalty(Z, W, a, b, X, lam):
    """It is right when a user and an item have no ratings, and for lam = 0."""
    expect_value(Z, W, a, b, X, 0.0)
    expect_value(Z, W, a, b, X, lam)
    expect_slopes(Z, W, a, b, X, lam)


@fit_users.claim("one-user-at-a-time")
def test_users_minimise_objective(W, b, X, lam):
    """Each user's tastes and bias are a ridge regression on the items that the user rated."""
    expect_best_users(W, b, X, lam)


@fit_users.claim("alternating-least-squares", examples=10)
def test_objective_never_rises(Z, W, a, b, X, lam):
    """No other users, near to yours or far from them, give a lower f."""
    yours_Z, yours_a = fit_users(W, b, X, lam)
    yours = definition(yours_Z, W, yours_a, b, X, lam)
    for t in (1, 0.01, -0.01):
        other = definition(yours_Z + t * Z, W, yours_a + t * a, b, X, lam)
        expect(yours <= other + 1e-8, "Other users do better.", your_f=yours, their_f=other)


@fit_users.claim("in-scikit-learn")
def test_matches_sklearn_on_real_data():
    """On a real table with gaps, each row is scikit-learn's ridge regression."""
    X, truth = wines(10)
    W, b, X = truth[:3], truth[3], X[4:]
    yours = np.column_stack(fit_users(W, b, X, 0.5))
    expect_close(yours, sklearn_users(W, b, X, 0.5), "your Z beside a", "scikit-learn's")


@fit_users.claim("an-unseen-user", inputs=points_with_strangers, examples=8, edge=True)
def test_user_without_ratings(W, b, X, lam):
    """A user who has rated nothing gets zero tastes and zero bias."""
    expect_best_users(W, b, X, lam)


@fit_ratings.claim("alternating-least-squares")
def test_neither_side_can_improve(X, k, lam, rng):
    """An exact refit of the users or of the items lowers f by at most 1e-5 of f at zero."""
    expect_converged(X, k, lam, rng)


@fit_ratings.claim("the-start", inputs=planted_ratings, examples=2)
def test_predicts_missing_ratings(X, k, lam, rng, truth):
    """When the ratings follow the model, it predicts the missing ones closely."""
    expect_predictions(X, k, lam, rng, truth, 0.2)


@fit_ratings.claim("missing-is-not-zero")
def test_fills_gaps_in_real_data():
    """On a real table with gaps it converges, and fills them better than the column means."""
    X, truth = wines(40)
    expect_converged(X, 2, 3.0, generator("wine"))
    expect_predictions(X, 2, 3.0, generator("wine"), truth, 0.9)


@fit_ratings.claim("an-unseen-user", inputs=problems_with_strangers, examples=3, edge=True)
def test_unseen_user_gets_item_biases(X, k, lam, rng):
    """With an unseen user and item it converges, and predicts the item biases for that user."""
    Z, W, a, b = expect_converged(X, k, lam, rng)
    # The allowed gain bounds the length of this user's tastes and bias together.
    slack = np.sqrt(ACCURACY * np.nansum(X**2) / lam * (1 + (W**2).sum(axis=0)))
    user = np.isnan(X).all(axis=1).argmax()
    expect_close(predictions(Z, W, a, b)[user], b, "predicted for that user", "your b", 1.01, slack)


@fit_ratings.claim("the-start", edge=True)
def test_more_factors_than_users_or_items():
    """It converges when k exceeds both the number of users and the number of items."""
    expect_converged(*tiny_problem(4))
