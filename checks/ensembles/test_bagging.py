from collections import Counter
from functools import partial
from itertools import combinations_with_replacement, product

import numpy as np

from checks.shared import datasets
from checks.shared.base_learners import average, fit_tree
from checks.shared.learners import fit_line, fit_mean, fit_nearest
from checks.shared.resampling import (
    FALSE_ALARM,
    bootstrap_law,
    expect_bootstrap_law,
    expect_every_row_drawn,
    expect_independent_samples,
)
from mlkata.kit import (
    Indices,
    Integers,
    Number,
    Predictor,
    Spy,
    expect,
    expect_at_most,
    expect_close,
    generator,
    learner,
    oracle,
    unshown,
)

from .comparisons import expect_same_predictor


def sizes(draw):
    return {"n": draw.size(1, 9), "B": draw.size(1, 6), "rng": draw.generator()}


def ballots(draw, names=(0, 1, 2, 3)):
    B, m = draw.size(1, 9), draw.size(1, 6)
    return {"votes": np.array(names)[draw.rng.integers(draw.size(2, 4), size=(B, m))]}


def any_integer_ballots(draw):
    return ballots(draw, draw.choice((-1, 1, 5, -7), (300, 20, 10, 999)))


def distinct_rows(draw, n):
    """The first column tells the rows apart, and keeps their distances from tying."""
    first = draw.rng.permutation(2.0 ** np.arange(n))
    return np.column_stack([first, draw.grid(n, draw.size(0, 2), high=1) / 4])


def queries(X):
    return np.vstack([1.1 * X, -X[:1]])


def bags(draw):
    n, B = draw.size(2, 8), draw.size(1, 5)
    fit, samples = draw.choice(fit_mean, fit_line, fit_nearest), draw.rng.integers(n, size=(B, n))
    draw.assume(left_out(samples).any())
    return {"fit": fit, "X": distinct_rows(draw, n), "y": draw.array(n), "samples": samples}


def bags_that_miss_every_row(draw):
    bag = bags(draw)
    n = len(bag["y"])
    never_missed = np.flatnonzero(~left_out(bag["samples"]).any(axis=0))
    extra = [(row + draw.rng.integers(1, n, n)) % n for row in never_missed]
    return {**bag, "samples": np.vstack([bag["samples"], *extra])}


def bags_with_a_full_sample(draw):
    bag = bags(draw)
    full = draw.rng.permutation(len(bag["y"]))
    return {**bag, "samples": np.insert(bag["samples"], draw.size(0, 1), full, axis=0)}


def with_integers(draw, case):
    """The same case in integer arrays, whose type a result must not inherit."""
    y = draw.rng.integers(-3, 9, len(case["y"]))
    return {**case, "X": (4 * case["X"]).astype(int), "y": y}


def integer_bags(draw):
    return with_integers(draw, {**bags(draw), "fit": fit_line})


def left_out(samples):
    """Entry [b, i] says whether sample b lacks row i."""
    return (samples[:, :, None] != np.arange(samples.shape[1])).all(axis=1)


def models(fit, X, y, samples):
    return [fit(X[sample], y[sample]) for sample in samples]


def each_prediction(fit, X, y, samples):
    return np.array([predict(X) for predict in models(fit, X, y, samples)])


def masked_error(predictions, y, used):
    """The error of each column's mean over its used entries, for the columns that have any."""
    return np.mean(
        [
            (p[u].mean() - t) ** 2
            for p, u, t in zip(predictions.T, used.T, y, strict=True)
            if u.any()
        ]
    )


def definition(fit, X, y, samples):
    return masked_error(each_prediction(fit, X, y, samples), y, left_out(samples))


def fit_column_medians(X, y):
    return lambda X_new: X_new @ np.median(X, axis=0)


def fit_neighbours(X, y):
    return lambda X_new: y[((X_new[:, None] - X) ** 2).sum(axis=2).argsort()[:, :15]].mean(axis=1)


@oracle
def sklearn_bagging(X, y):
    from sklearn.ensemble import BaggingRegressor
    from sklearn.linear_model import Ridge

    ridge = Ridge(alpha=1, solver="cholesky", fit_intercept=False)
    model = BaggingRegressor(ridge, n_estimators=14, oob_score=True, random_state=0).fit(X, y)
    error = np.mean((model.oob_prediction_ - y) ** 2)
    return np.array(model.estimators_samples_), model.predict(X), error


@learner(inputs=sizes, examples=15)
def bootstrap_samples(n, B, rng):
    return Indices(B, n, below=n)


@learner(inputs=ballots)
def majority_vote(votes):
    return Integers(votes.shape[1])


@learner(inputs=bags, examples=15)
def fit_bagging(fit, X, y, samples):
    return Predictor(queries(X))


@learner(inputs=bags_that_miss_every_row, examples=15)
def out_of_bag_error(fit, X, y, samples):
    return Number()


@bootstrap_samples.claim("the-bootstrap")
def test_samples_follow_the_bootstrap_law():
    """Each possible sample of 3 or of 4 rows is as frequent as enumerating the draws says."""
    for n in (3, 4):
        expect_bootstrap_law(bootstrap_samples(n, 4000, generator("law", n)), n)


@bootstrap_samples.claim("the-bootstrap")
def test_share_of_distinct_rows():
    """On average a sample holds the share 1 - (1 - 1/n)^n of the rows."""
    for n, B in [(4, 4000), (30, 1500), (700, 40)]:
        share = (
            1
            - np.mean(
                [n - len(set(s)) for s in bootstrap_samples(n, B, generator("law", n)).tolist()]
            )
            / n
        )
        # McDiarmid's inequality: each of the nB draws moves the share by at most 1/(nB).
        margin = np.sqrt(np.log(2 / FALSE_ALARM) / (2 * n * B))
        wanted = 1 - (1 - 1 / n) ** n
        summary = f"The samples of {n} rows hold too many or too few distinct rows."
        expect(abs(share - wanted) <= margin, summary, your_share=share, expected_share=wanted)


@bootstrap_samples.claim("the-bootstrap")
def test_samples_are_independent():
    """Any row can be drawn, and no sample depends on another."""
    expect_every_row_drawn(bootstrap_samples(700, 40, generator("law", 700)), 700)
    expect_independent_samples(bootstrap_samples(3, 4000, generator("law", 3)), 3)


@bootstrap_samples.claim("the-bootstrap")
def test_law_holds_across_generators():
    """A lone sample follows the same law, over many generators."""
    samples = [bootstrap_samples(2, 1, generator("lone", 0))[0]]
    with unshown():
        samples += [bootstrap_samples(2, 1, generator("lone", i))[0] for i in range(1, 150)]
    expect_bootstrap_law(samples, 2)


def winners(column):
    counts = Counter(column.tolist())
    return sorted(label for label in counts if counts[label] == max(counts.values()))


def expect_winners(votes):
    for j, label in enumerate(majority_vote(votes)):
        allowed = winners(votes[:, j])
        summary = f"The label for column {j} does not have the most votes."
        expect(label in allowed, summary, your_label=label, most_common=allowed)


@majority_vote.claim("voting")
def test_label_has_most_votes(votes):
    """Each label is a most common one in its column, with or without an outright majority."""
    expect_winners(votes)


@majority_vote.claim("voting", inputs=any_integer_ballots, examples=15)
def test_labels_are_any_integers(votes):
    """The labels may be negative or far apart."""
    expect_winners(votes)


@majority_vote.claim("voting")
def test_voting_helps_only_above_chance():
    """Five independent voters who are right 60% of the time score 68%, and at 40% only 32%."""
    votes = np.array(list(product((0, 1), repeat=5))).T
    is_right = majority_vote(votes) == 1
    for p, wanted in [(0.6, 0.68256), (0.4, 0.31744)]:
        accuracy = np.where(votes == 1, p, 1 - p).prod(axis=0) @ is_right
        expect_close(accuracy, wanted, "accuracy of your vote")


def expect_mean(fit, X, y, samples, X_new):
    wanted = average(models(fit, X, y, samples))
    expect_same_predictor(fit_bagging(fit, X, y, samples), wanted, X_new)


@fit_bagging.claim("averaging")
def test_mean_of_the_models(fit, X, y, samples):
    """The prediction is the mean over the models, each fitted on its sample with the repeats."""
    expect_mean(fit, X, y, samples, queries(X))


@fit_bagging.claim("averaging", examples=3)
def test_models_are_fitted_once(fit, X, y, samples):
    """Predicting fits no model."""
    spy = Spy(fit)
    predict = fit_bagging(spy, X, y, samples)
    spy.calls.clear()
    predict(X)
    expect(not spy.calls, "Each prediction fits the models again.", calls_of_fit=len(spy.calls))


@fit_bagging.claim("variance")
def test_variance_by_enumeration():
    """Over every data set and every resample, the variance is rho v + (1 - rho) v / B."""
    # Each column is one of the 8 data sets of three signs, so one call serves them all.
    X, y, law = np.array(list(product((-1.0, 1.0), repeat=3))).T, np.zeros(3), bootstrap_law(3)

    def mean_square(*samples):  # By symmetry the mean is 0.
        return np.mean(fit_bagging(fit_column_medians, X, y, np.array(samples))(np.eye(8)) ** 2)

    # A median of signs is a sign, so v = 1. Given the data its mean is +-1 or +-13/27.
    v, rho = 1, 1 / 4 + 3 / 4 * (13 / 27) ** 2
    with unshown():
        one = sum(law[s] * mean_square(s) for s in law)
        pairs = combinations_with_replacement(law, 2)
        two = sum((1 + (s != t)) * law[s] * law[t] * mean_square(s, t) for s, t in pairs)
    limit = mean_square(*product(range(3), repeat=3))
    wanted = [rho * v + (1 - rho) * v / B for B in (1, 2, np.inf)]
    expect_close([one, two, limit], wanted, "your variance for B = 1, 2 and in the limit")


@fit_bagging.claim("what-it-helps")
def test_helps_trees_and_hardly_neighbours():
    """On real data it cuts a tree's test error, and hardly moves that of 15 neighbours."""
    X, y = datasets.regression(rows=200)
    train, X_new, y_new = (X[:60], y[:60]), X[60:], y[60:]
    samples = generator("stability").integers(60, size=(12, 60))

    def ratio(fit):
        predictors = fit_bagging(fit, *train, samples), fit(*train)
        bagged, alone = (np.mean((predict(X_new) - y_new) ** 2) for predict in predictors)
        return bagged / alone

    summary = "This is the bagged model's test error over that of the model alone."
    expect_at_most(summary, for_a_tree=ratio(partial(fit_tree, depth=4)), at_most=0.8)
    expect_close(ratio(fit_neighbours), 1, "for 15 neighbours", "about", 0.06, summary=summary)


@fit_bagging.claim("in-scikit-learn")
def test_predicts_like_sklearn():
    """On real data, given its samples, the predictions are those of BaggingRegressor."""
    X, y = datasets.regression(rows=30)
    samples, wanted, _ = sklearn_bagging(X, y)
    expect_close(fit_bagging(fit_line, X, y, samples)(X), wanted, "yours", "scikit-learn's")


@fit_bagging.claim("averaging", inputs=integer_bags, examples=4, edge=True)
def test_mean_for_integer_data(fit, X, y, samples):
    """Integer data give fractional predictions."""
    expect_mean(fit, X, y, samples, X)


@fit_bagging.claim("averaging", examples=4, edge=True)
def test_ensembles_are_separate(fit, X, y, samples):
    """Fitting a second ensemble leaves the first as it was."""
    first = fit_bagging(Spy(fit), X, y, samples)
    fit_bagging(Spy(fit), X, y + 1, samples)
    expect_close(first(X), average(models(fit, X, y, samples))(X), "the first one's predictions")


@out_of_bag_error.claim("out-of-bag-error")
def test_rows_scored_by_models_that_missed_them(fit, X, y, samples):
    """Each row is scored by the mean of exactly the models that never saw it."""
    expect_close(out_of_bag_error(fit, X, y, samples), definition(fit, X, y, samples))


@out_of_bag_error.claim("out-of-bag-error", inputs=bags)
def test_rows_in_every_sample_are_skipped(fit, X, y, samples):
    """A row that every sample holds counts in neither the sum nor the number of rows."""
    expect_close(out_of_bag_error(fit, X, y, samples), definition(fit, X, y, samples))


@out_of_bag_error.claim("out-of-bag-error")
def test_memorising_noise_earns_nothing():
    """On random signs, a model that memorises its rows does worse than predicting 0."""
    rng = generator("noise")
    X, y = rng.standard_normal((60, 2)), rng.choice([-1.0, 1.0], 60)
    error = out_of_bag_error(fit_nearest, X, y, rng.integers(60, size=(10, 60)))
    expect_at_most("No model can predict noise.", error_of_predicting_0=1, your_error=error)


@out_of_bag_error.claim("in-scikit-learn")
def test_error_matches_sklearn():
    """On real data it is the error of BaggingRegressor's out-of-bag predictions."""
    X, y = datasets.regression(rows=30)
    samples, _, wanted = sklearn_bagging(X, y)
    expect_close(out_of_bag_error(fit_line, X, y, samples), wanted, versus="scikit-learn's")


@out_of_bag_error.claim("out-of-bag-error", inputs=bags_with_a_full_sample, examples=5, edge=True)
def test_sample_that_leaves_nothing_out(fit, X, y, samples):
    """A sample that happens to hold every row adds nothing."""
    expect_close(out_of_bag_error(fit, X, y, samples), definition(fit, X, y, samples))


@out_of_bag_error.claim("out-of-bag-error", edge=True)
def test_prediction_of_zero_counts():
    """A row whose out-of-bag prediction is 0 is scored like any other."""
    X, y = np.arange(3.0)[:, None], np.array([1.0, -2.0, 5.0])
    arguments = fit_mean, X, y, np.array([[0, 0, 1], [1, 2, 2]])
    expect_close(out_of_bag_error(*arguments), definition(*arguments))


@out_of_bag_error.claim("out-of-bag-error", inputs=integer_bags, examples=4, edge=True)
def test_error_for_integer_data(fit, X, y, samples):
    """With integer data, the predictions keep their fractions."""
    expect_close(out_of_bag_error(fit, X, y, samples), definition(fit, X, y, samples))
