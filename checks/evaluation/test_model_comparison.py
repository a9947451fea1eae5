from math import comb, erfc

import numpy as np

from checks.shared import datasets
from checks.shared.learners import fit_line, fit_mean, fit_nearest
from mlkata.kit import (
    Number,
    Parts,
    expect_at_most,
    expect_close,
    expect_equal,
    learner,
    oracle,
    unshown,
)

LEVEL = 0.05


def scores(draw):
    k = draw.size(2, 9)
    a = draw.array(k)
    b = draw.rounded(a + draw.array(k) + draw.choice(1, 0, -1))
    draw.assume(np.ptp(b - a) > 0.2)
    return {"a": a, "b": b}


def resplit_scores(draw):
    return {**scores(draw), "n_train": draw.choice(40, 90, 7), "n_test": draw.choice(10, 3, 60)}


def extreme_scores(draw):
    """Few or many scores, which may show no difference."""
    k = draw.choice(4, 40, 400)
    a, noise = draw.array(k), draw.array(k)
    draw.assume(np.ptp(noise) > 0.2)
    b = a + noise - noise.mean() + draw.choice(2, -3, 0, 60) / np.sqrt(k)
    return {"a": a, "b": b, "n_train": 1000, "n_test": 10}


def in_other_units(a, b):
    """The same scores made tiny, huge and nearly equal."""
    return [
        (unit * a + shift, unit * b + shift) for unit, shift in [(1e-20, 0), (1e9, 0), (1e-4, 0.9)]
    ]


def predicted_labels(draw):
    n, classes = draw.size(1, 16), draw.size(2, 4)
    names = np.array(draw.choice((0, 1, 2, 3), (-1, 1, 7, 30)))
    y, a, b = names[draw.rng.integers(0, classes, (3, n))]
    return {"y": y, "predicted_a": a, "predicted_b": np.where(draw.rng.random(n) < 0.3, y, b)}


def table(wins, losses, agreements=0):
    """Labels and two sets of predictions with these counts."""
    counts = [wins, losses, agreements]
    return np.ones(sum(counts), int), np.repeat([0, 1, 1], counts), np.repeat([1, 0, 1], counts)


def statistic(a, b):
    """The sample variance is half the mean squared difference between two distinct entries."""
    d, k = b - a, len(a)
    return d.sum() / np.sqrt(np.sum((d[:, None] - d) ** 2) / (2 * (k - 1)))


def gaussian_tail(z, k):
    return erfc(z / np.sqrt(2)) / 2


def t_tail(t, k):
    from scipy.special import betainc

    one_side = betainc((k - 1) / 2, 0.5, (k - 1) / (k - 1 + t**2)) / 2
    return one_side if t > 0 else 1 - one_side


def inflation(k, n_train, n_test):
    """How many times too large the plain statistic is, from the covariance of k re-splits."""
    rho = n_test / (n_train + n_test)
    covariance = (1 - rho) * np.eye(k) + rho
    return np.sqrt(k * covariance.mean() / (1 - rho))


def wins_and_losses(y, predicted_a, predicted_b):
    gain = (predicted_b == y).astype(int) - (predicted_a == y)
    return int(np.sum(gain > 0)), int(np.sum(gain < 0))


def coin_tail(heads, tosses):
    return sum(comb(tosses, more) for more in range(max(heads, 0), tosses + 1)) / 2**tosses


@oracle
def null_scores(k, spread=1.0):
    """100 pairs whose statistics are the midpoint quantiles of their law for equal models.

    So counting the small p-values gives a rate of false alarms in per cent, with no sampling.
    """
    from scipy.special import stdtrit

    a = np.arange(k, dtype=float)
    noise = (a - a.mean()) / a.std(ddof=1)
    quantiles = spread * stdtrit(k - 1, (np.arange(100) + 0.5) / 100)
    return [(a, a + noise + t / np.sqrt(k)) for t in quantiles]


@oracle
def scipy_t_test(a, b):
    from scipy.stats import ttest_rel

    return tuple(ttest_rel(b, a, alternative="greater"))


@oracle
def scipy_coin_test(wins, losses):
    from scipy.stats import binomtest

    return binomtest(wins, wins + losses, alternative="greater").pvalue


def real_scores():
    """Minus the squared errors of a mean and of ridge regression, on 40 held-out patients."""
    X, y = datasets.regression(rows=100)
    return [-((fit(X[:60], y[:60])(X[60:]) - y[60:]) ** 2) for fit in (fit_mean, fit_line)]


@learner(inputs=scores)
def paired_z_test(a, b):
    return Parts(statistic=Number(), p_value=Number())


@learner(inputs=scores)
def paired_t_test(a, b):
    return Parts(statistic=Number(), p_value=Number())


@learner(inputs=predicted_labels)
def mcnemar_test(y, predicted_a, predicted_b):
    return Number()


@learner(inputs=resplit_scores)
def corrected_t_test(a, b, n_train, n_test):
    return Parts(statistic=Number(), p_value=Number())


def expect_test(got, value, tail, k):
    expect_close(got[0], value, "your statistic")
    expect_close(got[1], tail(value, k), "your p-value", "the upper tail")


def expect_false_alarms(test, pairs, expected):
    with unshown():
        alarms = sum(test(a, b)[1] <= LEVEL for a, b in pairs)
    summary = "These are 100 evenly spread outcomes for two equally good models."
    expect_equal(alarms, expected, "your p-values below 0.05", summary=summary)


@paired_z_test.claim("the-z-test")
def test_gaussian_tail_of_paired_statistic(a, b):
    """z is the mean difference over its standard error, and p is the Gaussian tail above it."""
    expect_test(paired_z_test(a, b), statistic(a, b), gaussian_tail, len(a))


@paired_z_test.claim("the-question", examples=10)
def test_one_sided(a, b):
    """The test is one-sided: swapping the two models turns p into 1 - p."""
    expect_close(paired_z_test(b, a)[1], 1 - paired_z_test(a, b)[1], "swapped", "1 - p")


@paired_z_test.claim("the-t-test")
def test_too_eager_on_few_scores():
    """On five scores of equally good models, it gives 9% false alarms at the 5% level."""
    expect_false_alarms(paired_z_test, null_scores(5), 9)


@paired_z_test.claim("in-scikit-learn")
def test_z_on_real_data():
    """On real scores the statistic is SciPy's."""
    a, b = real_scores()
    expect_test(paired_z_test(a, b), scipy_t_test(a, b)[0], gaussian_tail, len(a))


@paired_z_test.claim("pairing", inputs=extreme_scores, examples=14, edge=True)
def test_z_in_any_units(a, b):
    """It is right for many scores, and for tiny, huge and nearly equal ones."""
    for pair in in_other_units(a, b):
        expect_test(paired_z_test(*pair), statistic(*pair), gaussian_tail, len(a))


@paired_t_test.claim("the-t-test")
def test_t_tail_of_paired_statistic(a, b):
    """p is the tail above the paired statistic, with k - 1 degrees of freedom."""
    expect_test(paired_t_test(a, b), statistic(a, b), t_tail, len(a))


@paired_t_test.claim("the-t-test")
def test_calibrated_on_independent_scores():
    """On five independent Gaussian scores of equally good models, it gives 5% false alarms."""
    expect_false_alarms(paired_t_test, null_scores(5), 5)


@paired_t_test.claim("re-splits-are-not-independent")
def test_fooled_by_resplits():
    """On 30 scores that are correlated like 80:20 re-splits, it gives 28% false alarms."""
    expect_false_alarms(paired_t_test, null_scores(30, inflation(30, 80, 20)), 28)


@paired_t_test.claim("in-scikit-learn")
def test_t_on_real_data():
    """On real scores the statistic and the p-value are SciPy's."""
    a, b = real_scores()
    expect_close(paired_t_test(a, b), scipy_t_test(a, b), versus="SciPy's")


@paired_t_test.claim("pairing", inputs=extreme_scores, examples=14, edge=True)
def test_t_in_any_units(a, b):
    """It is right for many scores, and for tiny, huge and nearly equal ones."""
    for pair in in_other_units(a, b):
        expect_test(paired_t_test(*pair), statistic(*pair), t_tail, len(a))


@mcnemar_test.claim("mcnemars-test")
def test_counts_coin_tosses(y, predicted_a, predicted_b):
    """p is the share of all sequences of tosses in which B wins at least as often as it did."""
    wins, losses = wins_and_losses(y, predicted_a, predicted_b)
    summary = f"Only B is right on {wins} of the rows, and only A on {losses}."
    p = mcnemar_test(y, predicted_a, predicted_b)
    expect_close(p, coin_tail(wins, wins + losses), "your p-value", summary=summary)


@mcnemar_test.claim("mcnemars-test")
def test_never_too_many_false_alarms():
    """Over every outcome for equally good models, false alarms have probability at most 5%."""
    for tosses in (4, 7, 30):
        with unshown():
            p = [mcnemar_test(*table(wins, tosses - wins, 2)) for wins in range(tosses + 1)]
        rate = sum(comb(tosses, wins) for wins in range(tosses + 1) if p[wins] <= LEVEL) / 2**tosses
        summary = f"With {tosses} tosses, luck alone gives p <= 0.05 too often."
        expect_at_most(summary, your_rate=rate, allowed=LEVEL)


@mcnemar_test.claim("in-scikit-learn")
def test_mcnemar_on_real_data():
    """For two classifiers on real data, p is that of SciPy's binomial test."""
    X, y = datasets.load("digits", rows=400)
    a, b = (fit_nearest(X[:rows], y[:rows])(X[100:]) for rows in (70, 90))
    expected = scipy_coin_test(*wins_and_losses(y[100:], a, b))
    expect_close(mcnemar_test(y[100:], a, b), expected, "your p-value", "SciPy's")


@mcnemar_test.claim("mcnemars-test", edge=True)
def test_no_tosses_and_thousands():
    """With no wins or losses p is 1, and with thousands it is still exact."""
    expect_close(mcnemar_test(*table(0, 0, 3)), 1.0, "your p-value")
    for counts in [(45, 35), (1030, 970)]:
        expect_close(mcnemar_test(*table(*counts)), scipy_coin_test(*counts), "your p-value")


@corrected_t_test.claim("the-corrected-test")
def test_allows_for_overlap(a, b, n_train, n_test):
    """The standard error is that of a mean of correlated scores, and p is the t tail."""
    t = statistic(a, b) / inflation(len(a), n_train, n_test)
    expect_test(corrected_t_test(a, b, n_train, n_test), t, t_tail, len(a))


@corrected_t_test.claim("the-corrected-test")
def test_calibrated_on_resplits():
    """On the correlated scores that fool the plain test, it gives 5% false alarms."""
    pairs = null_scores(30, inflation(30, 80, 20))
    expect_false_alarms(lambda a, b: corrected_t_test(a, b, 80, 20), pairs, 5)


@corrected_t_test.claim("in-scikit-learn")
def test_corrected_on_real_data():
    """On real leave-one-out scores, the statistic is SciPy's divided by the correction."""
    X, y = datasets.regression(rows=30)
    a, b = (
        -((np.hstack([fit(X[~row], y[~row])(X[row]) for row in np.eye(30, dtype=bool)]) - y) ** 2)
        for fit in (fit_nearest, fit_line)
    )
    t = scipy_t_test(a, b)[0] / inflation(30, 29, 1)
    expect_test(corrected_t_test(a, b, 29, 1), t, t_tail, 30)


@corrected_t_test.claim("pairing", inputs=extreme_scores, examples=14, edge=True)
def test_corrected_in_any_units(a, b, n_train, n_test):
    """It is right for many scores, and for tiny, huge and nearly equal ones."""
    for pair in in_other_units(a, b):
        t = statistic(*pair) / inflation(len(a), n_train, n_test)
        expect_test(corrected_t_test(*pair, n_train, n_test), t, t_tail, len(a))
