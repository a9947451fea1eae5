from itertools import combinations

import numpy as np

from mlkata.kit import Spy, close, samples

from .test_feature_selection import (
    associations,
    correlations,
    every_feature_helps,
    forward_selection,
    l0_score,
    least_squares_score,
    searches,
    select_by_weight,
    weights,
)


@associations.mistake("association")
def not_centred(X, y):
    """A mean is not subtracted. Centre both the column and y."""
    return y @ X / (np.linalg.norm(X, axis=0) * np.linalg.norm(y))


not_centred.also(lambda X, y: not_centred.versions[0](X - X.mean(axis=0), y))
not_centred.also(lambda X, y: not_centred.versions[0](X, y - y.mean()))


@associations.mistake("association")
def one_mean_for_all_columns(X, y):
    """You subtract the mean of the whole of X. Each column has its own, so pass axis=0."""
    return not_centred.versions[0](X - X.mean(), y - y.mean())


@associations.mistake("association")
def covariance(X, y):
    """This is a covariance, which depends on the units. Divide by both norms."""
    return (y - y.mean()) @ X / len(y)


covariance.also(lambda X, y: (y - y.mean()) @ X / (len(y) - 1))


@associations.mistake("association")
def sign_lost(X, y):
    """You take absolute values. Keep the sign of each correlation."""
    return np.abs(correlations(X, y))


@associations.mistake("association")
def divisors_mixed(X, y):
    """The covariance divides by n - 1, as np.cov does, but the deviations by n. Use one divisor."""
    return correlations(X, y) * len(y) / (len(y) - 1)


def constant_gives_nan():
    X, y = np.array([[5.0, 1], [5, 2]]), np.array([0.0, 1])
    found = np.asarray(associations.unchecked(X, y), dtype=float)
    return np.isnan(found[0]) and np.isclose(found[1], 1)


@associations.mistake("association", symptom=constant_gives_nan)
def constant_column_divided(X, y):
    """A constant column gives 0 / 0. Return 0 where a column's maximum equals its minimum."""
    return np.corrcoef(X.T, y)[-1, :-1]


def too_weak_only_when_tiny():
    y = np.array([1.0, 2, 4])
    ordinary, tiny = (associations(unit * y[:, None], unit * y)[0] for unit in (1, 1e-16))
    return close(ordinary, 1, 1e-3) and abs(tiny) < 0.99


@associations.mistake("association", symptom=too_weak_only_when_tiny)
def absolute_threshold(X, y):
    """A small constant in the denominator, or in your test for a constant column, wipes out data
    in small units. Return 0 only where a column's maximum equals its minimum.
    """
    return correlations(X, y) * (X.std(axis=0) > 1e-10)


def zero_only_far_from_zero():
    y = np.array([1.0, 2, 6])
    found = [associations(x[:, None], y)[0] for x in (y, 1e-16 * y, 1e6 + y)]
    return close(found, [1, 1, 0])


@associations.mistake("association", symptom=zero_only_far_from_zero)
def nearly_equal_taken_for_equal(X, y):
    """You take a column for constant if its values are merely close, as np.allclose does. Return 0
    only where its maximum equals its minimum.
    """
    return correlations(X, y) * ~np.isclose(X, X[0], atol=0).all(axis=0)


def with_small_ridge(X, y):
    return np.linalg.solve(X.T @ X + 1e-10 * np.eye(X.shape[1]), X.T @ y)


def keeps_nothing_only_when_tiny():
    X, y = np.eye(2), np.array([-2.0, 0.5])
    return [select_by_weight(unit * X, unit * y, 1.0).tolist() for unit in (1, 1e-9)] == [[0], []]


@select_by_weight.mistake("regression-weights", symptom=keeps_nothing_only_when_tiny)
def constant_on_diagonal(X, y, threshold):
    """A small constant on the diagonal of X.T @ X swamps columns in small units. Leave it out."""
    return np.flatnonzero(np.abs(with_small_ridge(X, y)) > threshold)


@select_by_weight.mistake("regression-weights")
def negative_weights_dropped(X, y, threshold):
    """You drop large negative weights. Compare absolute values with the threshold."""
    return np.flatnonzero(weights(X, y) > threshold)


@select_by_weight.mistake("regression-weights")
def small_weights_kept(X, y, threshold):
    """You return the features with small weights. Keep those above the threshold."""
    return np.flatnonzero(np.abs(weights(X, y)) < threshold)


@select_by_weight.mistake("regression-weights")
def equal_weight_kept(X, y, threshold):
    """You keep a weight whose size only equals the threshold. Use >, not >=."""
    return np.flatnonzero(np.abs(weights(X, y)) >= threshold)


@select_by_weight.mistake("regression-weights")
def columns_fitted_separately(X, y, threshold):
    """You fit each column on its own. Fit them all together, once."""
    return np.flatnonzero(np.abs(y @ X / (X**2).sum(axis=0)) > threshold)


@select_by_weight.mistake("regression-weights")
def columns_rescaled(X, y, threshold):
    """You rescale the columns or their weights. Use the weights of X as it is."""
    return np.flatnonzero(np.abs(weights(X, y)) * X.std(axis=0) > threshold)


@select_by_weight.mistake("regression-weights")
def mask_returned(X, y, threshold):
    """You return True or False for each column. np.flatnonzero turns that into indices."""
    return np.abs(weights(X, y)) > threshold


@l0_score.mistake("search-and-score")
def error_not_halved(X, y, features, lam):
    """The squared error lacks its factor 1/2."""
    return 2 * least_squares_score(X, y, lam / 2, features)


@l0_score.mistake("search-and-score")
def error_averaged(X, y, features, lam):
    """The squared error is a mean over the rows. Here it is a sum."""
    return least_squares_score(X, y, lam * len(y), features) / len(y)


@l0_score.mistake("search-and-score")
def not_refitted(X, y, features, lam):
    """You reuse weights from the fit on all columns. Fit again on the chosen ones alone."""
    return np.sum((X[:, features] @ weights(X, y)[features] - y) ** 2) / 2 + lam * len(features)


@l0_score.mistake("search-and-score")
def wrong_count(X, y, features, lam):
    """The penalty counts the wrong columns. Charge lam for each entry of features, and no more."""
    return least_squares_score(X, y, 0, features) + lam * X.shape[1]


wrong_count.also(lambda X, y, features, lam: least_squares_score(X, y, lam, features) + lam)


@wrong_count.also
def rank_counted(X, y, features, lam):
    return least_squares_score(X, y, 0, features) + lam * np.linalg.matrix_rank(X[:, features])


@l0_score.mistake("search-and-score")
def empty_set_scores_nothing(X, y, features, lam):
    """With no features you return 0. The model then predicts 0, so all of y is its error."""
    return least_squares_score(X, y, lam, features) if features else 0.0


@l0_score.mistake("search-and-score")
def feature_zero_taken_for_none(X, y, features, lam):
    """You treat [0] as no features, as any(features) does. Test the length of the list."""
    return least_squares_score(X, y, lam, features if any(features) else [])


@l0_score.mistake("search-and-score")
def projected_with_qr(X, y, features, lam):
    """With dependent columns, the Q of a QR factorisation spans more than they do, so your error
    is too small. Use np.linalg.lstsq.
    """
    return least_squares_score(np.linalg.qr(X[:, features])[0], y, lam, range(len(features)))


@l0_score.mistake("search-and-score")
def singular_normal_equations(X, y, features, lam):
    """The normal equations are singular when columns are dependent. Use np.linalg.lstsq."""
    Z = X[:, features]
    return np.sum((Z @ np.linalg.solve(Z.T @ Z, Z.T @ y) - y) ** 2) / 2 + lam * len(features)


@l0_score.mistake("search-and-score")
def residuals_of_lstsq(X, y, features, lam):
    """You use the residuals that np.linalg.lstsq returns, which are empty when the columns are
    dependent. Compute them from the weights.
    """
    return np.linalg.lstsq(X[:, features], y)[1].sum() / 2 + lam * len(features)


residuals_of_lstsq.also(
    lambda X, y, features, lam: np.linalg.lstsq(X[:, features], y)[1][0] / 2 + lam * len(features)
)


def underfits_only_when_tiny():
    X, y = np.ones((2, 1)), np.array([1.0, 3])
    ordinary, tiny = (l0_score(unit * X, y, [0], 2.0) for unit in (1, 1e-9))
    return close(ordinary, 3, 1e-3) and tiny > 3.01


@l0_score.mistake("search-and-score", symptom=underfits_only_when_tiny)
def constant_guards_the_fit(X, y, features, lam):
    """A small constant, on the diagonal or in a test for zero, swamps columns in small units.
    np.linalg.lstsq copes with dependent columns without one.
    """
    Z = X[:, features]
    return np.sum((Z @ with_small_ridge(Z, y) - y) ** 2) / 2 + lam * len(features)


def search(score, d, accepts=lambda new, chosen, score: new < score(chosen), pick=min):
    chosen = []
    while len(chosen) < d:
        options = {j: score([*chosen, j]) for j in range(d) if j not in chosen}
        best = pick(options, key=options.get)
        if not accepts(options[best], chosen, score):
            break
        chosen.append(best)
    return chosen


@forward_selection.mistake("forward-selection")
def never_stops(score, d):
    """You add every feature. Stop as soon as the best one does not lower the score."""
    return search(score, d, lambda *_: True)


@forward_selection.mistake("forward-selection")
def empty_set_not_scored(score, d):
    """You always add a first feature. Start from score([]), which it has to beat."""
    return search(score, d, lambda new, chosen, score: not chosen or new < score(chosen))


@forward_selection.mistake("forward-selection")
def current_score_not_updated(score, d):
    """You keep comparing with the empty set's score. Update it whenever you add a feature."""
    return search(score, d, lambda new, chosen, score: new < score([]))


@forward_selection.mistake("forward-selection")
def highest_score_wins(score, d):
    """You search for a high score. Lower is better."""
    return search(lambda features: -score(features), d)


@forward_selection.mistake("forward-selection")
def order_lost(score, d):
    """The features are right, but sorted. Keep them in a list, in the order of adding."""
    return sorted(search(score, d))


@forward_selection.mistake("forward-selection")
def first_improvement_taken(score, d):
    """You add the first feature that helps. Try all that are left, and add only the best."""
    chosen = []
    for j in range(d):
        if score([*chosen, j]) < score(chosen):
            chosen.append(j)
    return chosen


@forward_selection.mistake("forward-selection")
def candidates_discarded(score, d):
    """You discard a feature that does not help in one round. Beside later ones it may, so try all
    that are left in every round.
    """
    chosen, left = [], range(d)
    while left := [j for j in left if j not in chosen and score([*chosen, j]) < score(chosen)]:
        chosen.append(min(left, key=lambda j: score([*chosen, j])))
    return chosen


def right_without_ties():
    return all(forward_selection(**case).tolist() == search(**case) for case in samples(searches))


def adds_on_a_tie():
    return right_without_ties() and len(forward_selection(lambda features: 1.0, 2)) > 0


@forward_selection.mistake("forward-selection", symptom=adds_on_a_tie)
def equal_score_accepted(score, d):
    """You add a feature that only equals the score. It must be strictly lower."""
    return search(score, d, lambda new, chosen, score: new <= score(chosen))


def misses_slight_gains():
    def adds(before, after):
        return len(forward_selection(lambda features: after if len(features) else before, 1)) > 0

    return right_without_ties() and not (adds(3e-20, 1e-20) and adds(1.0, 1 - 1e-10))


@forward_selection.mistake("forward-selection", symptom=misses_slight_gains)
def small_gain_ignored(score, d):
    """You ask for a gain of some least size. Any lower score counts, so compare with a plain <."""
    return search(score, d, lambda new, chosen, score: new < score(chosen) - 1e-12)


def tries_most_subsets():
    spy = Spy(every_feature_helps)
    forward_selection(spy, 7)
    return len({frozenset(features) for (features,) in spy.calls}) > 2**6


@forward_selection.mistake("forward-selection", symptom=tries_most_subsets)
def all_subsets_scored(score, d):
    """You score all 2^d subsets. Score only those with one feature more than the current set."""
    everything = [subset for size in range(d + 1) for subset in combinations(range(d), size)]
    table = {frozenset(subset): score(list(subset)) for subset in everything}
    return search(lambda features: table[frozenset(features)], d)
