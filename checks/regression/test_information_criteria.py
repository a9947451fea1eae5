from itertools import product

import numpy as np

from checks.shared import datasets
from mlkata.kit import Floats, Indices, Number, expect, expect_close, learner, oracle, unshown


def akaike(rss, n, k):
    return n * np.log(rss / n) + 2 * k


def unit_variance(rss, n, k):
    return rss + 2 * k


def generalised_cross_validation(rss, n, k):
    return rss / (n - k) ** 2


def nearest_to_three_weights(rss, n, k):
    return (k - 3) ** 2


def nearest_to_a_third_of_the_rows(rss, n, k):
    return (k - n / 3) ** 2


def curves(draw):
    max_degree = draw.size(0, 4)
    n = max_degree + draw.size(2, 8)
    x = draw.rng.permutation(np.arange(-6, 7) / 2)[:n]
    y = np.polyval(draw.array(draw.size(1, 5)), x / 2) + draw.array(n)
    return {"x": x, "y": y.round(2), "max_degree": max_degree}


def priced_curves(draw):
    return {**curves(draw), "lam": draw.positive()}


def choices(draw):
    curve = curves(draw)
    draw.assume(residual_sums(**curve)[-1] > 1e-3)
    return {**curve, "criterion": draw.choice(unit_variance, akaike, generalised_cross_validation)}


def fits(draw):
    k = draw.size(1, 6)
    return {"rss": draw.positive(), "n": k + draw.size(2, 60), "k": k, "variance": draw.positive()}


def fits_of_both_kinds(draw):
    fit = fits(draw)
    return {**fit, "variance": draw.choice(fit["variance"], None)}


def residual_sums(x, y, max_degree, lowest_power=0):
    powers = x[:, None] ** np.arange(max_degree + 1)
    bases = [powers[:, lowest_power : p + 1] for p in range(max_degree + 1)]
    return np.array([np.sum((Z @ np.linalg.lstsq(Z, y)[0] - y) ** 2) for Z in bases])


def scores(x, y, max_degree, lam):
    return residual_sums(x, y, max_degree) / 2 + lam * np.arange(1, max_degree + 2)


def criteria(x, y, max_degree, criterion):
    return criterion(residual_sums(x, y, max_degree), len(y), np.arange(1, max_degree + 2))


def misfit(rss, n, variance):
    """-2 log-likelihood, less the constant that all models share."""
    used = rss / n if variance is None else variance
    log_likelihood = -n / 2 * np.log(2 * np.pi * used) - rss / (2 * used)
    return -2 * log_likelihood - n * np.log(2 * np.pi * (np.e if variance is None else variance))


def real_curve():
    """Progress of diabetes against body mass index."""
    X, y = datasets.regression(rows=100)
    return X[:, 2], y


@oracle
def sklearn_criteria(name, variance):
    """(rss, n, k, criterion) for the lasso's last model on real data, which is least squares."""
    from sklearn.linear_model import LassoLarsIC

    X, y = datasets.load("diabetes", columns=4, standardise=True)
    model = LassoLarsIC(name, noise_variance=variance, fit_intercept=False).fit(X, y)
    rss, n = np.linalg.lstsq(X, y)[1].item(), len(y)
    return rss, n, 4, model.criterion_[-1] - n * np.log(2 * np.pi * variance)


@learner(inputs=priced_curves, examples=20)
def polynomial_scores(x, y, max_degree, lam):
    return Floats(max_degree + 1)


@learner(inputs=fits_of_both_kinds, examples=20)
def aic(rss, n, k, variance):
    return Number()


@learner(inputs=fits_of_both_kinds, examples=20)
def bic(rss, n, k, variance):
    return Number()


@learner(inputs=choices, examples=40)
def choose_degree(x, y, max_degree, criterion):
    return Indices(below=max_degree + 1)


def expect_scores(x, y, max_degree, lam):
    got, want = polynomial_scores(x, y, max_degree, lam), scores(x, y, max_degree, lam)
    expect_close(got, want, "your scores", scale=want.max() + 1e-6 * (y @ y))


def expect_criterion(function, price, rss, n, k, variance):
    """With the variance known and unknown."""
    for given in (variance, None):
        expect_close(function(rss, n, k, given), misfit(rss, n, given) + price * k)


def expect_best_degree(x, y, max_degree, criterion):
    degree, values = (
        choose_degree(x, y, max_degree, criterion),
        criteria(x, y, max_degree, criterion),
    )
    is_best = values[degree] <= values.min() + 1e-6 * np.abs(values).max()
    expect(is_best, "Another degree scores lower.", your_degree=degree, score_of_each_degree=values)


@polynomial_scores.claim("a-price-for-each-weight")
def test_half_error_plus_price(x, y, max_degree, lam):
    """Degree p scores half its least squared error, plus lam for each of its p + 1 weights."""
    expect_scores(x, y, max_degree, lam)


@polynomial_scores.claim("a-price-for-each-weight")
def test_scores_on_real_data():
    """On real data the scores are those of a separate least-squares fit for each degree."""
    expect_scores(*real_curve(), 5, 0.5)


@polynomial_scores.claim("unknown-variance", examples=4, edge=True)
def test_scores_in_any_units(x, y, max_degree, lam):
    """It is as accurate for tiny and huge targets, and with lam = 0."""
    for unit, price in [(1e-12, lam), (1e-12, 0.0), (1e6, lam)]:
        expect_scores(x, unit * y, max_degree, unit**2 * price)


@aic.claim("the-likelihood", inputs=fits)
def test_aic_is_penalised_likelihood(rss, n, k, variance):
    """Up to a constant it is -2 log-likelihood + 2k, whether the variance is known or not."""
    expect_criterion(aic, 2, rss, n, k, variance)


@aic.claim("aic")
def test_aic_estimates_error_on_fresh_noise():
    """Over every pattern of noise, its mean is the error on fresh targets over the variance."""
    x, sigma = np.arange(4.0), 3.0
    Y = x**2 + sigma * np.array(list(product([-1.0, 1.0], repeat=4)))
    fitted = Y @ np.vander(x, 2) @ np.linalg.pinv(np.vander(x, 2))
    with unshown():
        mean = np.mean([aic(rss, 4, 2, sigma**2) for rss in np.sum((fitted - Y) ** 2, axis=1)])
    fresh = np.sum((fitted[:, None] - Y) ** 2, axis=2).mean() / sigma**2
    expect_close(mean, fresh, "your mean", "error on fresh targets")


@aic.claim("in-scikit-learn")
def test_aic_on_real_data():
    """On real data it is scikit-learn's, apart from the constant."""
    *fit, expected = sklearn_criteria("aic", 3000.0)
    expect_close(aic(*fit, 3000.0), expected, versus="scikit-learn's")


@aic.claim("unknown-variance", inputs=fits, examples=4, edge=True)
def test_aic_in_any_units(rss, n, k, variance):
    """It is right for tiny and for huge errors."""
    for unit in (1e-20, 1e20):
        expect_criterion(aic, 2, unit * rss, n, k, unit * variance)


@bic.claim("bic", inputs=fits)
def test_bic_is_penalised_likelihood(rss, n, k, variance):
    """Up to a constant it is -2 log-likelihood + k log n, whether the variance is known or not."""
    expect_criterion(bic, np.log(n), rss, n, k, variance)


@bic.claim("in-scikit-learn")
def test_bic_on_real_data():
    """On real data it is scikit-learn's, apart from the constant."""
    *fit, expected = sklearn_criteria("bic", 3000.0)
    expect_close(bic(*fit, 3000.0), expected, versus="scikit-learn's")


@bic.claim("unknown-variance", inputs=fits, examples=4, edge=True)
def test_bic_in_any_units(rss, n, k, variance):
    """It is right for tiny and for huge errors."""
    for unit in (1e-20, 1e20):
        expect_criterion(bic, np.log(n), unit * rss, n, k, unit * variance)


@choose_degree.claim("a-price-for-each-weight")
def test_lowest_criterion(x, y, max_degree, criterion):
    """No degree up to max_degree has a lower criterion."""
    expect_best_degree(x, y, max_degree, criterion)


@choose_degree.claim("a-price-for-each-weight")
def test_degree_p_has_p_plus_1_weights():
    """A criterion that asks for three weights gets degree 2."""
    x = np.arange(-3.0, 4.0)
    for max_degree in (4, 2):
        expect_best_degree(x, np.abs(x), max_degree, nearest_to_three_weights)


@choose_degree.claim("a-price-for-each-weight")
def test_looks_past_a_rise():
    """A slope does not help to fit a symmetric parabola, but the search goes on to degree 2."""
    x = np.arange(-3.0, 4.0)
    expect_best_degree(x, x**2 + x % 2, 3, unit_variance)


@choose_degree.claim("aic")
def test_weight_must_earn_its_price():
    """A slope is kept if it saves a little more than its price, and not if a little less."""
    x = np.array([-1.0, -1.0, 0.0, 1.0, 1.0])
    for slope in (0.75, 0.65):  # They save 2.25 and 1.69, at a price of 2.
        expect_best_degree(x, slope * x + [1, -1, 0, 1, -1], 1, unit_variance)


@choose_degree.claim("unknown-variance")
def test_units_matter_only_with_a_fixed_variance():
    """On real data, a fixed variance makes the degree depend on y's unit. An estimate does not."""
    x, y = real_curve()
    for criterion, unit in product([unit_variance, akaike], [1e-12, 1, 1e6]):
        expect_best_degree(x, unit * y, 5, criterion)


@choose_degree.claim("a-price-for-each-weight", edge=True)
def test_tiny_scores():
    """Scores that differ are not tied, however small they are."""
    x = np.arange(-3.0, 4.0)
    expect_best_degree(x, 1e-12 * (x**2 + 2 * x + x % 2), 3, generalised_cross_validation)


@choose_degree.claim("the-likelihood", edge=True)
def test_every_row_counts():
    """n is the number of rows, even where values of x repeat."""
    x = np.arange(12.0) % 6
    expect_best_degree(x, np.arange(12.0) % 5, 4, nearest_to_a_third_of_the_rows)
