import numpy as np

from checks.shared import datasets
from checks.shared.linear import regression_data, with_weights
from mlkata.kit import (
    Floats,
    Number,
    expect,
    expect_at_most,
    expect_close,
    expect_convex,
    learner,
    numeric_gradient,
    oracle,
    unshown,
)

from .test_lasso import optimum
from .test_ridge import sklearn_ridge


@oracle
def log_density(family, values, scale):
    """The log-density of independent values under SciPy's "norm" or "laplace"."""
    from scipy import stats

    if family == "norm":
        return stats.norm.logpdf(values, scale=scale).sum()
    # SciPy's Laplace log-density underflows. The same law is an exponential with a random sign.
    return (stats.expon.logpdf(np.abs(values), scale=scale) - np.log(2)).sum()


@oracle
def sklearn_frequencies(counts, alpha):
    from sklearn.naive_bayes import MultinomialNB

    return np.exp(MultinomialNB(alpha=alpha).fit([counts], [0]).feature_log_prob_[0])


def models(draw):
    scale = draw.positive(0.1, 10)
    return {**with_weights(draw, regression_data(draw)), "sigma": scale, "tau": scale, "b": scale}


def tallies(draw):
    counts = draw.rng.choice([0, 1, 2, 3, 5, 12], draw.size(2, 6))
    return {"counts": counts, "a": 1 + draw.positive(0.1, 10)}


def extremes(scale):
    """Pairs of a unit and a scale: far out in the tails, then tiny units, then huge ones."""
    return [(1e6, scale), (1e-9, 1e-9 * scale), (1e9, 1e9 * scale)]


@learner(inputs=models, examples=20)
def gaussian_nll(w, X, y, sigma):
    return Number()


@learner(inputs=models, examples=20)
def laplace_nll(w, X, y, b):
    return Number()


@learner(inputs=models, examples=20)
def gaussian_log_prior(w, tau):
    return Number()


@learner(inputs=models, examples=20)
def laplace_log_prior(w, b):
    return Number()


@learner(inputs=tallies)
def categorical_map(counts, a):
    return Floats(len(counts))


def expect_nll(nll, family, w, X, y, scale):
    expect_close(nll(w, X, y, scale), -log_density(family, X @ w - y, scale), versus="SciPy's")


def expect_log_prior(log_prior, family, w, scale):
    expect_close(log_prior(w, scale), log_density(family, w, scale), versus="SciPy's")


def expect_change(first, second, expected, label):
    scale = 1 + abs(first) + abs(second)
    expect_close(first - second, expected, "first result minus second", label, scale=scale)


def patients_in_raw_units():
    """So many rows and such large targets that the product of their densities underflows."""
    X, y = datasets.load("diabetes", rows=400)
    return np.linspace(-9, 9, X.shape[1]), X, y - y.mean()


@gaussian_nll.claim("gaussian-noise-gives-squares")
def test_matches_gaussian_density(w, X, y, sigma):
    """It is minus the sum of the Gaussian log-densities of the residuals."""
    expect_nll(gaussian_nll, "norm", w, X, y, sigma)


@gaussian_nll.claim("gaussian-noise-gives-squares", examples=8)
def test_gaussian_is_squared_error(w, v, X, y, sigma):
    """Up to a constant it is the least-squares objective over sigma^2, so it is convex."""
    change = (np.sum((X @ w - y) ** 2) - np.sum((X @ v - y) ** 2)) / (2 * sigma**2)
    expect_change(gaussian_nll(w, X, y, sigma), gaussian_nll(v, X, y, sigma), change, "expected")
    expect_convex(lambda w: gaussian_nll(w, X, y, sigma), w, v)


@gaussian_nll.claim("likelihood", edge=True)
def test_gaussian_on_many_rows():
    """It is right on 400 rows of real data, whose likelihood is too small for a float."""
    expect_nll(gaussian_nll, "norm", *patients_in_raw_units(), 50.0)


@gaussian_nll.claim("likelihood", examples=4, edge=True)
def test_gaussian_noise_extremes(w, X, y, sigma):
    """It is right far out in the tails, and in any units."""
    for unit, scale in extremes(sigma):
        expect_nll(gaussian_nll, "norm", unit * w, X, unit * y, scale)


@laplace_nll.claim("laplace-noise-gives-absolute-errors")
def test_matches_laplace_density(w, X, y, b):
    """It is minus the sum of the Laplace log-densities of the residuals."""
    expect_nll(laplace_nll, "laplace", w, X, y, b)


@laplace_nll.claim("laplace-noise-gives-absolute-errors", examples=8)
def test_laplace_is_absolute_error(w, v, X, y, b):
    """Up to a constant it is the absolute error over b, so it is convex."""
    change = (np.abs(X @ w - y).sum() - np.abs(X @ v - y).sum()) / b
    expect_change(laplace_nll(w, X, y, b), laplace_nll(v, X, y, b), change, "expected")
    expect_convex(lambda w: laplace_nll(w, X, y, b), w, v)


@laplace_nll.claim("likelihood", edge=True)
def test_laplace_on_many_rows():
    """It is right on 400 rows of real data, whose likelihood is too small for a float."""
    expect_nll(laplace_nll, "laplace", *patients_in_raw_units(), 50.0)


@laplace_nll.claim("likelihood", examples=4, edge=True)
def test_laplace_noise_extremes(w, X, y, b):
    """It is right far out in the tails, and in any units."""
    for unit, scale in extremes(b):
        expect_nll(laplace_nll, "laplace", unit * w, X, unit * y, scale)


@gaussian_log_prior.claim("a-gaussian-prior-gives-ridge")
def test_matches_gaussian_prior(w, tau):
    """It is the sum of the Gaussian log-densities of the weights."""
    expect_log_prior(gaussian_log_prior, "norm", w, tau)


@gaussian_log_prior.claim("a-gaussian-prior-gives-ridge")
def test_map_is_ridge():
    """With Gaussian noise, the posterior peaks at scikit-learn's ridge for sigma^2 / tau^2."""
    (X, y), sigma, tau = datasets.regression(), 0.7, 0.2
    w = sklearn_ridge(X, y, sigma**2 / tau**2)
    gaussian_log_prior(w, tau)
    with unshown():
        slope = numeric_gradient(lambda w: gaussian_log_prior(w, tau), w)
    pull = X.T @ (X @ w - y) / sigma**2
    expect_close(slope, pull, "slope of your log-prior", "slope of the NLL", tolerance=1e-5)


@gaussian_log_prior.claim("likelihood", examples=4, edge=True)
def test_gaussian_prior_extremes(w, tau):
    """It is right far out in the tails, in any units, and for many weights."""
    for unit, scale in extremes(tau):
        expect_log_prior(gaussian_log_prior, "norm", unit * w, scale)
    expect_log_prior(gaussian_log_prior, "norm", np.zeros(500), 10.0)


@laplace_log_prior.claim("a-laplace-prior-gives-the-lasso")
def test_matches_laplace_prior(w, b):
    """It is the sum of the Laplace log-densities of the weights."""
    expect_log_prior(laplace_log_prior, "laplace", w, b)


@laplace_log_prior.claim("a-laplace-prior-gives-the-lasso")
def test_map_is_lasso():
    """With Gaussian noise, the posterior peaks at scikit-learn's lasso for sigma^2 / b."""
    (X, y), sigma, b = datasets.regression(), 0.7, 0.1

    def log_posterior(w):
        return laplace_log_prior(w, b) - np.sum((X @ w - y) ** 2) / (2 * sigma**2)

    w = optimum(X, y, sigma**2 / b)
    peak, steps = log_posterior(w), 0.003 * np.eye(len(w))
    with unshown():
        beside = max(log_posterior(w + step) for step in [*steps, *-steps])
    expect(beside < peak, "The log-posterior is higher nearby.", at_the_lasso=peak, nearby=beside)


@laplace_log_prior.claim("likelihood", examples=4, edge=True)
def test_laplace_prior_extremes(w, b):
    """It is right far out in the tails, in any units, and for many weights."""
    for unit, scale in extremes(b):
        expect_log_prior(laplace_log_prior, "laplace", unit * w, scale)
    expect_log_prior(laplace_log_prior, "laplace", np.zeros(500), 10.0)


@categorical_map.claim("a-dirichlet-prior-gives-laplace-smoothing")
def test_is_a_distribution(counts, a):
    """The probabilities sum to 1, and for a > 1 even an unseen outcome gets some."""
    p = categorical_map(counts, a)
    expect_close(p.sum(), 1, "your total")
    expect(p > 0, "The prior rules out a probability of 0.", your_probabilities=p)


@categorical_map.claim("a-dirichlet-prior-gives-laplace-smoothing")
def test_posterior_is_highest(counts, a):
    """Moving probability from one outcome to another cannot raise the posterior."""
    p = categorical_map(counts, a)
    slopes = (counts + a - 1) / p
    expect_at_most(
        "The log-posterior should be equally steep in every probability.",
        tolerance=1e-5,
        your_steepest_slope=slopes.max(),
        your_flattest_slope=slopes.min(),
    )


@categorical_map.claim("in-scikit-learn")
def test_is_laplace_smoothing():
    """On real counts it is scikit-learn's additive smoothing with alpha = a - 1."""
    counts = datasets.load("digits", rows=60, standardise=False)[0].sum(axis=0).astype(int)
    for a in (2.0, 7.5):
        expected = sklearn_frequencies(counts, a - 1)
        expect_close(categorical_map(counts, a), expected, versus="scikit-learn's")


@categorical_map.claim("a-dirichlet-prior-gives-laplace-smoothing", examples=6, edge=True)
def test_no_prior_or_no_data(counts, a):
    """A flat prior gives the plain frequencies, and no data gives equal probabilities."""
    seen = np.append(counts, [0, 3])
    expect_close(categorical_map(seen, 1.0), seen / seen.sum())
    expect_close(categorical_map(0 * counts, a), 1 / len(counts))
