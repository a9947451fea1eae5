import numpy as np

from checks.shared.factors import are_all_alike
from mlkata.kit import generator, samples

from .test_robust_pca import (
    ACCURACY,
    by_rescaling,
    corrupted_tables,
    definition,
    fit_robust_pca,
    gains,
    problems,
    robust_pca_objective,
    truncated,
    weighted_coordinates,
)


def passed_back(Z, W, slopes):
    return slopes @ W.T, Z.T @ slopes


def gradients(Z, W, X, delta, factor=1):
    return passed_back(Z, W, factor * (Z @ W - X) / np.hypot(Z @ W - X, delta))


@robust_pca_objective.mistake("objective")
def delta_not_squared(Z, W, X, delta):
    """You add delta under the root. Add its square."""
    return definition(Z, W, X, delta**0.5), gradients(Z, W, X, delta**0.5)


delta_not_squared.also(
    lambda Z, W, X, delta: (definition(Z, W, X, delta), gradients(Z, W, X, delta**0.5))
)


@robust_pca_objective.mistake("objective")
def root_of_the_sum(Z, W, X, delta):
    """You take one root of the whole sum, which is least squares again. Take the root of each
    entry, and then add up.
    """
    return np.sqrt(np.sum((Z @ W - X) ** 2 + delta**2)), gradients(Z, W, X, delta)


@robust_pca_objective.mistake("gradients")
def gradient_of_squared_error(Z, W, X, delta):
    """The gradients are those of the squared error. Divide each residual by its own loss first."""
    return definition(Z, W, X, delta), passed_back(Z, W, Z @ W - X)


@robust_pca_objective.mistake("gradients")
def gradient_not_smoothed(Z, W, X, delta):
    """The gradients use the sign of the residual, which is the slope of |r|. Differentiate the
    smoothed loss.
    """
    return definition(Z, W, X, delta), passed_back(Z, W, np.sign(Z @ W - X))


@robust_pca_objective.mistake("gradients")
def chain_rule_factor(Z, W, X, delta):
    """The gradients are off by a factor of 2. The root gives 1/2 and the square gives 2."""
    return definition(Z, W, X, delta), gradients(Z, W, X, delta, 0.5)


chain_rule_factor.also(
    lambda Z, W, X, delta: (definition(Z, W, X, delta), gradients(Z, W, X, delta, 2))
)


def slope_right_unless_delta_is_tiny():
    def slope(delta):
        one = np.ones((1, 1))
        return robust_pca_objective(one, one, one - delta, delta)[1][0].item()

    return np.isclose(slope(2.0), 0.5**0.5) and slope(2.0**-30) < 0.5**0.5 - 1e-6


@robust_pca_objective.mistake("gradients", symptom=slope_right_unless_delta_is_tiny)
def needless_guard(Z, W, X, delta):
    """A small constant in the denominator swamps a tiny delta. Leave it out: the root is at least
    delta, so it is never 0.
    """
    slopes = (Z @ W - X) / (np.hypot(Z @ W - X, delta) + 1e-8)
    return definition(Z, W, X, delta), passed_back(Z, W, slopes)


@robust_pca_objective.mistake("task")
def gradients_not_paired(Z, W, X, delta):
    """You return three things. Put the gradients in a pair: value, (for Z, for W)."""
    return definition(Z, W, X, delta), *gradients(Z, W, X, delta)


@weighted_coordinates.mistake("weighted-least-squares")
def weights_ignored(W, X, weights):
    """The answer does not depend on the weights."""
    return by_rescaling(W, X, np.ones_like(X))


@weighted_coordinates.mistake("weighted-least-squares")
def weights_squared(W, X, weights):
    """The weights count twice. If you rescale the entries before a least-squares fit, use the
    square roots of the weights.
    """
    return by_rescaling(W, X, weights**2)


@weighted_coordinates.mistake("weighted-least-squares")
def weights_on_one_side(W, X, weights):
    """The weights are on only one side of the linear system. They belong on both."""
    return by_rescaling(W, weights * X, np.ones_like(X))


weights_on_one_side.also(lambda W, X, weights: by_rescaling(W, X / weights, weights))


@weighted_coordinates.mistake("weighted-least-squares")
def one_set_of_weights(W, X, weights):
    """All rows share one set of weights. Each row has its own, and so its own linear system."""
    return by_rescaling(W, X, np.broadcast_to(weights[0], X.shape))


one_set_of_weights.also(lambda W, X, v: by_rescaling(W, X, np.broadcast_to(v.mean(0), X.shape)))


@weighted_coordinates.mistake("weighted-least-squares")
def roots_of_weights(W, X, weights):
    """The weights count only as their square roots. In the linear system, use them as they are."""
    return by_rescaling(W, X, np.sqrt(weights))


@weighted_coordinates.mistake("weighted-least-squares")
def coordinates_fitted_separately(W, X, weights):
    """You fit each coordinate as if it were the only one. The rows of W need not be orthogonal, so
    solve a k by k system for each row of X.
    """
    return np.hstack([by_rescaling(row[None], X, weights) for row in W])


def shrinks_only_under_tiny_weights():
    W, X, weights = np.ones((1, 2)), np.array([[0.0, 8.0]]), np.array([[3.0, 1.0]])
    plain, tiny = (weighted_coordinates(W, X, unit * weights).item() for unit in (1e3, 1e-12))
    return np.isclose(plain, 2) and 0 < tiny < 2 - 1e-6


@weighted_coordinates.mistake("weighted-least-squares", symptom=shrinks_only_under_tiny_weights)
def constant_on_the_diagonal(W, X, weights):
    """A small constant on the diagonal swamps tiny weights. Leave it out: the rows of W are
    independent, so each system has one solution.
    """
    padded = [
        np.pad(A, [(0, 0), (0, len(W))], constant_values=v) for A, v in [(X, 0), (weights, 1e-8)]
    ]
    return by_rescaling(np.hstack([W, np.eye(len(W))]), *padded)


def reweighted(X, k, weight, rounds=50, start=None):
    Z, W = start or truncated(X, k)
    for _ in range(rounds):
        Z = by_rescaling(W, X, weight(Z @ W - X))
        W = by_rescaling(Z.T, X.T, weight(Z @ W - X).T).T
    return Z, W


def fits(inputs=problems):
    cases = [(c["X"], c["k"], c["delta"], c["rng"]) for c in samples(inputs, 6)]
    return [(*fit_robust_pca(*case), case[0], case[2]) for case in cases]


def worst_gain(change=lambda delta: delta):
    return max(
        max(gains(Z, W, X, change(delta)).values()) / np.hypot(X, delta).sum()
        for Z, W, X, delta in fits()
    )


def is_least_squares():
    return all(
        np.allclose(Z @ W, np.matmul(*truncated(X, len(W))), atol=0.02) for Z, W, X, _ in fits()
    )


@fit_robust_pca.mistake("reweighting", symptom=is_least_squares)
def least_squares_fit(X, k, delta, rng):
    """Your fit minimises the squared error, as PCA does. Recompute the weights from the residuals
    in every round.
    """
    return truncated(X, k)


def smooths_by_root():
    return worst_gain(np.sqrt) < ACCURACY < worst_gain()


@fit_robust_pca.mistake("reweighting", symptom=smooths_by_root)
def fit_with_delta_not_squared(X, k, delta, rng):
    """Your fit suits a loss with delta under the root. It should be delta squared."""
    return reweighted(X, k, lambda R: 1 / np.sqrt(R**2 + delta))


def balances(weight):
    """A symptom: the fit is stationary for other weights than ours."""

    def moves(Z, W, X, delta):
        return np.abs(by_rescaling(W, X, weight(Z @ W - X, delta)) @ W - Z @ W).max()

    return lambda: worst_gain() > ACCURACY and np.median([moves(*fit) for fit in fits()]) < 1e-4


@fit_robust_pca.mistake("reweighting", symptom=balances(lambda R, delta: 1 / (R**2 + delta**2)))
def weights_without_root(X, k, delta, rng):
    """Your weights are 1 / (r^2 + delta^2), which suits another loss. Take the square root."""
    return reweighted(X, k, lambda R: 1 / (R**2 + delta**2))


ABSOLUTE_WEIGHTS = [
    lambda R, delta: 1 / np.maximum(np.abs(R), delta),
    lambda R, delta: 1 / (np.abs(R) + delta),
]


def smooths_another_way():
    return any(balances(weight)() for weight in ABSOLUTE_WEIGHTS)


@fit_robust_pca.mistake("reweighting", symptom=smooths_another_way)
def weights_from_absolute_residuals(X, k, delta, rng):
    """Your weights are 1 / max(|r|, delta) or 1 / (|r| + delta), which suit other losses. For this
    one they are 1 / sqrt(r^2 + delta^2).
    """
    return reweighted(X, k, lambda R: ABSOLUTE_WEIGHTS[0](R, delta))


def improves_but_not_enough():
    """It heads for the right minimum, and is not at rest for some other loss."""
    lower = [
        definition(Z, W, X, delta) < definition(*truncated(X, len(W)), X, delta) - 1e-6
        for Z, W, X, delta in fits()
    ]
    return (all(lower) or settles_when_easy()) and worst_gain() > ACCURACY and not at_rest()


def settles_when_easy():
    """Near rank 1 a few rounds from any start are enough, but only with the right weights."""
    X = np.outer([2.0, -3, 4, 2], [1, 2, -1]) + 0.3 * np.eye(4, 3)
    yours, plain = fit_robust_pca(X, 1, 0.5, generator(0)), truncated(X, 1)
    return max(gains(*yours, X, 0.5).values()) < 0.01 * max(gains(*plain, X, 0.5).values())


def at_rest():
    rivals = (lambda R, delta: 1 / (R**2 + delta**2), lambda R, delta: (R**2 + delta) ** -0.5)
    is_unsmoothed = worst_gain(lambda delta: 1e-3) < 10 * ACCURACY
    return is_unsmoothed or any(balances(w)() for w in (*rivals, *ABSOLUTE_WEIGHTS))


@fit_robust_pca.mistake("reweighting", symptom=improves_but_not_enough)
def stops_too_early(X, k, delta, rng):
    """Your fit is on its way, but f could still fall. Repeat the round, with fresh weights
    1 / sqrt(r^2 + delta^2), until f stops changing.
    """
    return reweighted(X, k, lambda R: 1 / np.hypot(R, delta), 1)


@stops_too_early.also
def few_rounds_from_random_start(X, k, delta, rng):
    start = rng.standard_normal((len(X), k)), rng.standard_normal((k, X.shape[1]))
    return reweighted(X, k, lambda R: 1 / np.hypot(R, delta), 4, start)


def fits_centred_data():
    def gain(Z, W, X, delta):
        return max(gains(Z, W, X - X.mean(axis=0), delta).values()) / np.hypot(X, delta).sum()

    return np.median([gain(*fit) for fit in fits()]) < ACCURACY < worst_gain()


@fit_robust_pca.mistake("objective", symptom=fits_centred_data)
def data_centred(X, k, delta, rng):
    """You centre X. Here it is used as it is given."""
    return reweighted(X - X.mean(axis=0), k, lambda R: 1 / np.hypot(R, delta))


@fit_robust_pca.mistake("not-convex", symptom=lambda: not any(np.any(Z @ W) for Z, W, *_ in fits()))
def starts_at_zero(X, k, delta, rng):
    """The factors are stuck at zero, where both gradients vanish. Start W at random."""
    return np.zeros((len(X), k)), np.zeros((k, X.shape[1]))


def repeats_one_factor():
    return all(are_all_alike(Z, W) for Z, W, *_ in fits(corrupted_tables) if len(W) > 1)


@fit_robust_pca.mistake("not-convex", symptom=repeats_one_factor)
def constant_start(X, k, delta, rng):
    """All k factors are the same, as they stay when they start equal. Start W at random."""
    Z, W = reweighted(X, 1, lambda R: 1 / np.hypot(R, delta))
    return np.tile(Z / k, k), np.tile(W, (k, 1))
