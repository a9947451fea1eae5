from functools import partial

import numpy as np

from checks.shared import datasets
from checks.shared.linear import regression_data, with_extra_column
from mlkata.kit import (
    Floats,
    Indices,
    Number,
    Spy,
    expect,
    expect_at_most,
    expect_close,
    expect_equal,
    learner,
    oracle,
)


def look_up(table, features):
    return table[sum(2**j for j in {int(j) for j in features})]  # One entry for each subset.


def every_feature_helps(features):
    return -sum(1.0 + j for j in set(features))


def least_squares_score(X, y, lam, features):
    Z = X[:, [int(j) for j in features]]
    return np.sum((Z @ np.linalg.lstsq(Z, y)[0] - y) ** 2) / 2 + lam * Z.shape[1]


def samples_that_vary(draw):
    data = regression_data(draw, rows=(3, 10), columns=(1, 5))
    draw.assume(np.ptp(data["X"], axis=0).min() > 0 and np.ptp(data["y"]) > 0)
    return data


def awkward_samples(draw):
    data = samples_that_vary(draw)
    X = data["X"] * draw.rng.choice([1e-12, 1, 1e9], data["X"].shape[1])
    X = np.insert(X, draw.size(0, X.shape[1]), draw.choice(5, 0.1, 0), axis=1)
    return {"X": X, "y": data["y"] * draw.choice(1, 1e-12)}


def thresholded_fits(draw):
    """No weight is near the threshold."""
    d = draw.size(1, 6)
    X, threshold = draw.full_rank(d + draw.size(0, 5), d), draw.positive(0.2, 3)
    y = draw.rounded(X @ draw.array(d) + draw.array(len(X)))
    draw.assume(np.abs(np.abs(weights(X, y)) - threshold).min() > 0.01)
    return {"X": X, "y": y, "threshold": threshold}


def subsets(draw):
    d = draw.size(1, 5)
    X = draw.full_rank(d + draw.size(1, 5), d)
    features = draw.rng.permutation(d)[: draw.size(1, d)].tolist()
    return {"X": X, "y": draw.array(len(X)), "features": features, "lam": draw.positive()}


def dependent_subsets(draw):
    problem = subsets(draw)
    X = with_extra_column(draw, problem["X"], "copy", "zeros")
    return {**problem, "X": X, "features": list(range(X.shape[1]))}


def sizes_of_subsets(d):
    return np.bitwise_count(np.arange(2**d)).astype(float)


def searches(draw):
    """All scores differ. Larger sets tend to score lower, by enough to vary where a search ends."""
    d = draw.size(1, 5)
    noise = draw.rng.permutation(2**d) - 2 ** (d - 1)
    table = 10.0 * noise - sizes_of_subsets(d) * (10 * (2**d // draw.choice(4, 2, 16)) + 1)
    return {"score": partial(look_up, table - sizes_of_subsets(d) / 4), "d": d}


def tied_searches(draw):
    d = draw.size(1, 5)
    table = draw.grid(2**d, high=2) - np.minimum(sizes_of_subsets(d), draw.size(0, 3))
    return {"score": partial(look_up, table * draw.choice(1, 2.0**-40, 2.0**40)), "d": d}


def correlations(X, y):
    return np.array([np.corrcoef(column, y)[0, 1] if np.ptp(column) else 0 for column in X.T])


def weights(X, y):
    return np.linalg.pinv(X) @ y


@oracle
def sklearn_correlations_and_weights(X, y):
    from sklearn.feature_selection import r_regression
    from sklearn.linear_model import LinearRegression

    return r_regression(X, y), LinearRegression(fit_intercept=False).fit(X, y).coef_


@learner(inputs=samples_that_vary, examples=20)
def associations(X, y):
    return Floats(X.shape[1])


@learner(inputs=thresholded_fits, canonical=np.sort)
def select_by_weight(X, y, threshold):
    return Indices(None, below=X.shape[1])


@learner(inputs=subsets, examples=20)
def l0_score(X, y, features, lam):
    return Number()


@learner(inputs=searches, examples=40)
def forward_selection(score, d):
    return Indices(None, below=d)


def expect_large_weights(X, y, threshold, w):
    yours, summary = np.sort(select_by_weight(X, y, threshold)), f"The weights are {w.round(3)}."
    expect_equal(yours, np.flatnonzero(np.abs(w) > threshold), "your features", summary=summary)


def expect_greedy(score, d):
    """Replays the search, so that any tie-break passes."""
    order = forward_selection(score, d).tolist()
    expect(len(set(order)) == len(order), "A feature is added twice.", your_features=order)
    for step in range(min(len(order) + 1, d)):
        chosen = order[:step]
        current = score(chosen)
        options = {j: float(score([*chosen, j])) for j in range(d) if j not in chosen}
        lowest = min(options.values())
        rows = {"your_features": order, "current_score": current, "score_after_adding": options}
        if step == len(order):
            expect(lowest >= current, f"After {chosen}, a feature still lowers the score.", **rows)
        else:
            expect(lowest < current, f"After {chosen}, no feature lowers the score.", **rows)
            is_best = options[order[step]] <= lowest + 1e-12 * abs(lowest)
            expect(is_best, f"After {chosen}, another feature gives a lower score.", **rows)


@associations.claim("association")
def test_matches_correlation(X, y):
    """Each entry is the correlation of one column with y."""
    expect_close(associations(X, y), correlations(X, y))


@associations.claim("association")
def test_misses_joint_effects():
    """y is the difference of two columns, and yet one of them has a correlation of 0."""
    y, z = np.array([1.0, 1, -1, -1]), np.array([1.0, -1, 1, -1])
    expect_close(associations(np.column_stack([y + z, z]), y), [0.5**0.5, 0])


@associations.claim("in-scikit-learn")
def test_correlations_on_real_data():
    """On real data the correlations are scikit-learn's."""
    X, y = datasets.load("diabetes", standardise=False)
    expect_close(associations(X, y), sklearn_correlations_and_weights(X, y)[0])


@associations.claim("association", inputs=awkward_samples, examples=20, edge=True)
def test_constant_columns_and_any_units(X, y):
    """A constant column gets 0, and units make no difference."""
    expect_close(associations(X, y), correlations(X, y))


@associations.claim("association", edge=True)
def test_far_from_zero():
    """A column that varies only a little about a large mean is not constant."""
    x, y = np.array([[0.0], [1], [2], [5]]), np.array([1.0, 0, 4, 3])
    expect_close(associations(1e6 + x, y), correlations(x, y))  # Whole numbers, so no sum rounds.


@select_by_weight.claim("regression-weights")
def test_keeps_large_weights(X, y, threshold):
    """It keeps exactly the features whose least-squares weight is large, with either sign."""
    expect_large_weights(X, y, threshold, weights(X, y))


@select_by_weight.claim("regression-weights")
def test_depends_on_units():
    """A feature that y needs is dropped when its values are made 1,000 times larger."""
    X = np.array([[1.0, 0], [0, 1], [1, 1]])
    for units in np.array([[1.0, 1], [1000, 1], [1000, 1000]]):
        expect_large_weights(X * units, X.sum(axis=1), 0.5, 1 / units)


@select_by_weight.claim("in-scikit-learn")
def test_weights_on_real_data():
    """On real data it keeps the features to which scikit-learn gives large weights."""
    X, y = datasets.regression()
    for threshold in (0.1, 0.25):
        expect_large_weights(X, y, threshold, sklearn_correlations_and_weights(X, y)[1])


@select_by_weight.claim("regression-weights", examples=3, edge=True)
def test_weights_in_any_units(X, y, threshold):
    """The same features are kept when X and y are both tiny."""
    expect_large_weights(1e-9 * X, 1e-9 * y, threshold, weights(X, y))


@select_by_weight.claim("regression-weights", edge=True)
def test_weight_at_the_threshold():
    """A weight whose size only equals the threshold is dropped."""
    w = np.array([1.0, -2.0, -1.0])  # On the identity, no solver rounds them.
    expect_large_weights(np.eye(3), w, 1.0, w)


@l0_score.claim("search-and-score")
def test_refits_and_charges(X, y, features, lam):
    """It is half the error of a new fit on these columns, plus lam for each."""
    expect_close(l0_score(X, y, features, lam), least_squares_score(X, y, lam, features))


@l0_score.claim("search-and-score", examples=5)
def test_no_features(X, y, lam):
    """With no features it is half the squared norm of y."""
    expect_close(l0_score(X, y, [], lam), y @ y / 2)


@l0_score.claim("search-and-score")
def test_score_on_real_data():
    """On real data with lam = 0, it is half the training error of scikit-learn's fit."""
    X, y = datasets.regression()
    Z = X[:, [8, 2, 3]]
    residual = Z @ sklearn_correlations_and_weights(Z, y)[1] - y
    expect_close(l0_score(X, y, [8, 2, 3], 0.0), residual @ residual / 2)


@l0_score.claim("search-and-score", inputs=dependent_subsets, examples=10, edge=True)
def test_dependent_columns(X, y, features, lam):
    """A repeated or all-zero column lowers no error, but still costs lam."""
    expect_close(l0_score(X, y, features, lam), least_squares_score(X, y, lam, features))


@l0_score.claim("search-and-score", examples=3, edge=True)
def test_score_in_any_units(X, y, features, lam):
    """Tiny columns fit as well as ordinary ones."""
    expect_close(l0_score(1e-9 * X, y, features, lam), least_squares_score(X, y, lam, features))


@forward_selection.claim("forward-selection")
def test_each_step_is_greedy(score, d):
    """Each round adds the best feature, and the search stops just when none lowers the score."""
    expect_greedy(score, d)


@forward_selection.claim("forward-selection")
def test_quadratically_many_fits():
    """Even if every feature is added, it needs at most 2 (d + 1)^2 fits, and not 2^d."""
    spy, d = Spy(every_feature_helps), 12
    expect_equal(forward_selection(spy, d), np.arange(d)[::-1], "your features")
    expect_at_most("There are too many fits.", your_calls=len(spy.calls), allowed=2 * (d + 1) ** 2)


@forward_selection.claim("forward-selection")
def test_greedy_is_not_optimal():
    """It never drops a feature, so it can end with three where two would score lower."""
    X = np.array([[1.0, 0, 2], [0, 1, 1], [0, 0, 0.5]])
    expect_greedy(partial(least_squares_score, X, np.array([3.0, 2, 0]), 0.01), 3)


@forward_selection.claim("in-scikit-learn")
def test_search_on_real_data():
    """On real data with the L0 score, every step and the stop are right."""
    expect_greedy(partial(least_squares_score, *datasets.regression(), 0.25), 10)


@forward_selection.claim("forward-selection", inputs=tied_searches, examples=16, edge=True)
def test_ties_and_any_units(score, d):
    """A feature that only equals the score is not added, and even a tiny gain counts."""
    expect_greedy(score, d)


@forward_selection.claim("forward-selection", edge=True)
def test_useless_feature():
    """A feature that changes nothing is left out, and one that helps ever so little is kept."""
    for before, after in [(3.0, 1.0), (3e-20, 1e-20), (1.0, 1 - 1e-10)]:
        expect_greedy(partial(look_up, np.array([before, after, before, after])), 2)
