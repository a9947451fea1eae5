from itertools import combinations, product
from math import erf

import numpy as np

from checks.shared import datasets
from checks.shared.learners import fit_line, fit_mean, fit_nearest
from mlkata.kit import Floats, Parts, expect, expect_close, generator, learner, oracle

TERMS = ("squared bias", "variance", "noise")


def noise_models(draw):
    truth, sigma = draw.array(draw.size(1, 5)), draw.positive(0.1, 10)
    return {"truth": truth, "sigma": sigma, "repeats": draw.size(1, 5), "rng": draw.generator()}


def large_samples(draw):
    return {"truth": 3 * draw.array(4), "repeats": 4000, "rng": draw.generator()}


def experiments(draw):
    n, d, t, m = draw.size(2, 7), draw.size(1, 3), draw.size(1, 5), draw.size(1, 5)
    fit = draw.choice(fit_mean, fit_line, fit_nearest)
    return {"fit": fit, "X": draw.array(n, d), "Y": draw.array(t, n), "X_new": draw.array(m, d)}


def outcomes(draw):
    t, m = draw.size(2, 6), draw.size(1, 4)
    s = draw.choice(t, 2, 3, 7)
    return {"predictions": draw.array(t, m), "truth": draw.array(m), "targets": draw.array(s, m)}


def single_repeats(draw):
    outcome = outcomes(draw)
    name = draw.choice("predictions", "targets")
    return {**outcome, name: outcome[name][:1]}


def moved_outcomes(draw):
    unit, offset = draw.choice((1, 1e7), (1e-6, 0), (1e6, 0))
    return {name: unit * values + offset for name, values in outcomes(draw).items()} | {
        "unit": unit
    }


def sign_patterns(n):
    """Every pattern of noise +1 or -1. Means over these are exact expectations."""
    return np.array(list(product([-1.0, 1.0], repeat=n)))


def linear_methods(draw):
    """A method that predicts H @ y, fitted on every pattern of training noise."""
    n, m, sigma = draw.size(1, 4), draw.size(1, 3), draw.choice(2.0, 0.5, 3.0)
    H, training_truth, truth = draw.array(m, n), draw.array(n), draw.array(m)
    return {
        "predictions": (training_truth + sigma * sign_patterns(n)) @ H.T,
        "truth": truth,
        "targets": truth + sigma * sign_patterns(m),
        "closed_forms": (
            (H @ training_truth - truth) ** 2,
            sigma**2 * (H**2).sum(axis=1),
            np.full(m, sigma**2),
        ),
    }


def over_pairs(predictions, targets):
    return ((predictions[:, None] - targets) ** 2).mean(axis=(0, 1))


def terms(predictions, truth, targets):
    """The variance is half the mean squared difference between two predictions."""
    errors = predictions - truth
    return (
        errors.mean(axis=0) ** 2,
        over_pairs(errors, errors) / 2,
        over_pairs(truth[None], targets),
    )


def refits(fit, X, Y, X_new):
    return np.vstack([fit(X, y)(X_new) for y in Y])


@oracle
def sklearn_predictions(X, Y, X_new):
    from sklearn.linear_model import Ridge

    return Ridge(alpha=1, solver="cholesky", fit_intercept=False).fit(X, Y.T).predict(X_new).T


@learner(inputs=noise_models, examples=15)
def noisy_targets(truth, sigma, repeats, rng):
    return Floats(repeats, len(truth))


@learner(inputs=experiments, examples=20)
def repeated_predictions(fit, X, Y, X_new):
    return Floats(len(Y), len(X_new))


@learner(inputs=outcomes)
def decompose(predictions, truth, targets):
    m = len(truth)
    return Parts(squared_bias=Floats(m), variance=Floats(m), noise=Floats(m))


@learner(inputs=outcomes)
def expected_error(predictions, targets):
    return Floats(predictions.shape[1])


def expect_terms(got, want, versus="expected", scale=None):
    for name, yours, right in zip(TERMS, got, want, strict=True):
        expect_close(yours, right, f"your {name}", versus, scale=scale)


def has_unit_variance(z):
    """For independent standard Gaussians, False has probability under 2 exp(-30) < 2e-13.

    The bound on a chi-squared variable is Laurent and Massart's.
    """
    return bool(abs(np.mean(z**2) - 1) <= 2 * np.sqrt(30 / z.size) + 60 / z.size)


def distance_from_gaussian(z):
    """The largest gap, at a few points, between the share of z below it and a Gaussian's."""
    points = np.linspace(-2.5, 2.5, 21)
    return max(abs(np.mean(z <= at) - (1 + erf(at / 2**0.5)) / 2) for at in points)


@noisy_targets.claim("the-noise-model", inputs=large_samples, examples=1)
def test_noise_has_mean_0_and_deviation_sigma(truth, repeats, rng):
    """At every point the targets average to the truth, with standard deviation sigma."""
    for sigma in (3.0, 0.2):
        Y = noisy_targets(truth, sigma, repeats, rng)
        deviations = Y.std(axis=0)
        fits = [has_unit_variance(column / sigma) for column in (Y - Y.mean(axis=0)).T]
        expect(fits, "The spread over the repeats is not sigma.", your_deviations=deviations)
        # 7.5 standard errors: a false alarm has probability under 1e-13 at each point.
        scale = sigma / np.sqrt(repeats)
        expect_close(Y.mean(axis=0), truth, "your mean targets", "the truth", 7.5, scale)


@noisy_targets.claim("the-noise-model", inputs=large_samples, examples=1)
def test_noise_is_independent(truth, repeats, rng):
    """The noise is independent from point to point, and from repeat to repeat."""
    z = (noisy_targets(truth, 3.0, repeats, rng) - truth) / 3
    pairs = {f"points {i} and {j}": (z[:, i], z[:, j]) for i, j in combinations(range(4), 2)}
    pairs["successive repeats"] = z[::2], z[1::2]
    for name, (first, second) in pairs.items():
        summary = f"The noise of {name} is correlated."
        is_independent = has_unit_variance((first + second) / np.sqrt(2))
        expect(is_independent, summary, your_correlation=np.mean(first * second))


@noisy_targets.claim("the-noise-model", inputs=large_samples, examples=1)
def test_noise_is_gaussian(truth, repeats, rng):
    """The noise follows the Gaussian distribution."""
    z = (noisy_targets(truth, 3.0, repeats, rng) - truth) / 3
    # By the Dvoretzky-Kiefer-Wolfowitz inequality, a false alarm has 2 exp(-28.8) < 1e-12.
    gap = distance_from_gaussian(z)
    expect(gap < 0.03, "The noise is not Gaussian.", largest_gap_in_cumulative_share=gap)
    # All 16,000 stay within 3.1 deviations with probability (1 - 0.0019)^16000 < 1e-13.
    largest = np.abs(z).max()
    expect(largest > 3.1, "The noise has no tails.", your_largest_in_deviations=largest)


@noisy_targets.claim("the-noise-model")
def test_each_generator_gives_new_noise():
    """Even for a single repeat, another generator gives other noise."""
    first, second = (noisy_targets(np.zeros(3), 1.0, 1, generator(key)) for key in (0, 1))
    summary = "Two different generators gave the same targets."
    expect((first != second).any(), summary, your_targets=first)


@noisy_targets.claim("the-noise-model", examples=5, edge=True)
def test_no_noise(truth, repeats, rng):
    """With sigma = 0 every row is the truth."""
    Y = noisy_targets(truth, 0.0, repeats, rng)
    expect_close(Y, np.tile(truth, (repeats, 1)), "your targets", tolerance=1e-12)


@noisy_targets.claim("the-noise-model", edge=True)
def test_integer_truth():
    """Noise added to integers is not rounded."""
    Y = noisy_targets(np.array([3, 8]), 0.5, 2, generator(0))
    expect((Y % 1 != 0).any(), "The targets are whole numbers.", your_targets=Y)


@repeated_predictions.claim("the-prediction-is-random")
def test_one_model_for_each_repeat(fit, X, Y, X_new):
    """Row r holds the predictions of a model that was fitted on row r of Y."""
    expect_close(repeated_predictions(fit, X, Y, X_new), refits(fit, X, Y, X_new))


@repeated_predictions.claim("in-scikit-learn")
def test_matches_sklearn_on_real_data():
    """On real data the predictions are those of scikit-learn's models."""
    X, y = datasets.regression()
    arguments = X[:40], y[:40] + np.random.default_rng(0).standard_normal((25, 40)), X[40:]
    expected = sklearn_predictions(*arguments)
    expect_close(repeated_predictions(fit_line, *arguments), expected, versus="scikit-learn's")


@repeated_predictions.claim("the-prediction-is-random", edge=True)
def test_integer_targets():
    """Integer targets can have fractional predictions."""
    arguments = fit_mean, np.zeros((2, 1)), np.array([[0, 1], [2, 5]]), np.zeros((3, 1))
    expect_close(repeated_predictions(*arguments), refits(*arguments))


@decompose.claim("the-decomposition")
def test_terms_match_definitions(predictions, truth, targets):
    """At every point, each of the three terms matches its definition."""
    expect_terms(decompose(predictions, truth, targets), terms(predictions, truth, targets))


@decompose.claim("linear-methods", inputs=linear_methods, examples=10)
def test_terms_match_closed_forms(predictions, truth, targets, closed_forms):
    """Over every pattern of noise, each term of a linear method equals its closed form."""
    expect_terms(decompose(predictions, truth, targets), closed_forms, "its closed form")


@decompose.claim("the-decomposition", inputs=linear_methods, examples=10)
def test_terms_add_up(predictions, truth, targets):
    """When the noise has mean 0, the three terms add up to the expected squared error."""
    total = sum(decompose(predictions, truth, targets))
    expect_close(total, over_pairs(predictions, targets), "your sum", "the expected error")


@decompose.claim("the-trade-off")
def test_each_column_adds_variance():
    """On real inputs, least squares on k columns has a mean variance of sigma^2 k / n."""
    n, sigma = 6, 0.5
    X, truth = datasets.load("wine", rows=n)
    Y = truth + sigma * sign_patterns(n)
    for k in (1, 3, 5):
        _, variance, _ = decompose(Y @ X[:, :k] @ np.linalg.pinv(X[:, :k]), truth, Y)
        expect_close(variance.mean(), sigma**2 * k / n, "your mean variance", "sigma^2 k / n")


@decompose.claim("the-decomposition", inputs=single_repeats, examples=8, edge=True)
def test_single_repeat(predictions, truth, targets):
    """One model has a variance of 0, and one row of targets is enough."""
    expect_terms(decompose(predictions, truth, targets), terms(predictions, truth, targets))


@decompose.claim("the-decomposition", inputs=moved_outcomes, examples=20, edge=True)
def test_terms_in_any_units(predictions, truth, targets, unit):
    """The terms are as accurate for tiny values, huge values and values far from 0."""
    want = terms(predictions, truth, targets)
    expect_terms(decompose(predictions, truth, targets), want, scale=10 * unit**2)


@expected_error.claim("why-the-noise-must-be-fresh")
def test_mean_over_all_pairs(predictions, targets):
    """It is the mean squared error over every pair of a model and a row of targets."""
    expect_close(expected_error(predictions, targets), over_pairs(predictions, targets))


@expected_error.claim("the-decomposition", inputs=linear_methods, examples=10)
def test_error_is_sum_of_closed_forms(predictions, targets, closed_forms):
    """Over every pattern of noise, it equals squared bias plus variance plus sigma^2."""
    expect_close(expected_error(predictions, targets), sum(closed_forms), versus="the sum")


@expected_error.claim("why-the-noise-must-be-fresh")
def test_memorising_doubles_the_noise():
    """A model that copies its targets has error 0 on them, but 2 sigma^2 on fresh noise."""
    Y = np.array([1.0, 5.0]) + 3 * sign_patterns(2)
    expect_close(expected_error(Y, Y), 2 * 3.0**2, versus="2 sigma^2")


@expected_error.claim("the-decomposition", inputs=single_repeats, examples=8, edge=True)
def test_single_row(predictions, targets):
    """It is right for one model, and for one row of targets."""
    expect_close(expected_error(predictions, targets), over_pairs(predictions, targets))


@expected_error.claim("the-decomposition", inputs=moved_outcomes, examples=20, edge=True)
def test_error_in_any_units(predictions, targets, unit):
    """The error is as accurate for tiny values, huge values and values far from 0."""
    want = over_pairs(predictions, targets)
    expect_close(expected_error(predictions, targets), want, scale=10 * unit**2)
