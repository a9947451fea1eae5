import numpy as np

from mlkata.kit import close, generator

from .test_bias_variance import (
    decompose,
    expected_error,
    noisy_targets,
    over_pairs,
    refits,
    repeated_predictions,
    terms,
)

TRUTH = np.array([20.0, -30.0, 50.0])
MODELS, TARGETS = [[0.1], [0.7], [1.2]], [[0.3], [-0.4]]


def noise_at(sigma):
    return noisy_targets(TRUTH, sigma, 2000, generator("symptom")) - TRUTH


def has_deviation(rule):
    return lambda: all(abs(noise_at(s).std(axis=0) / rule(s) - 1).max() < 0.1 for s in (4.0, 0.25))


@noisy_targets.mistake("the-noise-model", symptom=has_deviation(np.square))
def scaled_by_variance(truth, sigma, repeats, rng):
    """The noise has deviation sigma squared. NumPy's scale is the deviation, not the variance."""
    return rng.normal(truth, sigma**2, (repeats, len(truth)))


@noisy_targets.mistake("the-noise-model", symptom=has_deviation(np.sqrt))
def sigma_taken_as_variance(truth, sigma, repeats, rng):
    """You take the root of sigma. It is already the standard deviation."""
    return rng.normal(truth, np.sqrt(sigma), (repeats, len(truth)))


@noisy_targets.mistake("the-noise-model", symptom=has_deviation(np.ones_like))
def sigma_ignored(truth, sigma, repeats, rng):
    """The noise has deviation 1, whatever sigma is. Multiply it by sigma."""
    return truth + rng.standard_normal((repeats, len(truth)))


def constant_along(axis):
    return lambda: np.ptp(noise_at(4.0), axis=axis).max() < 1e-9 < np.ptp(noise_at(4.0))


@noisy_targets.mistake("the-noise-model", symptom=constant_along(0))
def same_noise_in_every_repeat(truth, sigma, repeats, rng):
    """Every repeat has the same noise, so every model would be the same. Draw it afresh."""
    return np.tile(rng.normal(truth, sigma), (repeats, 1))


@noisy_targets.mistake("the-noise-model", symptom=constant_along(1))
def same_noise_at_every_point(truth, sigma, repeats, rng):
    """You add one number to a whole row. Each point needs noise of its own."""
    return truth + rng.normal(0, sigma, (repeats, 1))


def is_uniform():
    """A uniform variable's range is sqrt(12) deviations. A Gaussian sample this large spans 7."""
    noise = noise_at(4.0)
    return len(np.unique(noise)) > 5000 and abs(np.ptp(noise) / noise.std() - np.sqrt(12)) < 0.1


@noisy_targets.mistake("the-noise-model", symptom=is_uniform)
def uniform_noise(truth, sigma, repeats, rng):
    """The noise is uniform. Draw Gaussian noise, with rng.normal or rng.standard_normal."""
    return truth + sigma * rng.random((repeats, len(truth)))


uniform_noise.also(
    lambda truth, sigma, repeats, rng: (
        truth + 3**0.5 * sigma * rng.uniform(-1, 1, (repeats, len(truth)))
    )
)


@noisy_targets.mistake(
    "the-noise-model", symptom=lambda: np.abs(noise_at(4.0).mean(axis=0) + TRUTH).max() < 1
)
def truth_left_out(truth, sigma, repeats, rng):
    """You return the noise alone. Add it to the truth."""
    return rng.normal(0, sigma, (repeats, len(truth)))


def averages_to_the_truth():
    noise = noise_at(4.0)
    return np.abs(noise.mean(axis=0)).max() < 1e-9 < noise.std()


@noisy_targets.mistake("the-noise-model", symptom=averages_to_the_truth)
def noise_centred(truth, sigma, repeats, rng):
    """You force the noise to average exactly 0, which ties the repeats together. Use it as it is
    drawn.
    """
    noise = rng.normal(0, sigma, (repeats, len(truth)))
    return truth + noise - noise.mean(axis=0)


def piles_up_at_the_ends():
    sizes = np.abs(noise_at(4.0)).round(9)
    return 4 < np.sum(sizes == sizes.max()) < sizes.size / 3 and len(np.unique(sizes)) > 4000


@noisy_targets.mistake("the-noise-model", symptom=piles_up_at_the_ends)
def noise_clipped(truth, sigma, repeats, rng):
    """You clip the noise. A Gaussian has no largest value, so use it as it is drawn."""
    return truth + sigma * rng.standard_normal((repeats, len(truth))).clip(-3, 3)


def rounds_only_integer_truth():
    whole, real = (noisy_targets(TRUTH.astype(kind), 4.0, 2, generator(0)) for kind in (int, float))
    return (real % 1).all() and not (whole % 1).any()


@noisy_targets.mistake("the-noise-model", symptom=rounds_only_integer_truth)
def targets_keep_integer_type(truth, sigma, repeats, rng):
    """A copy of an integer truth cannot hold fractions. Make the result an array of floats."""
    return rng.normal(truth, sigma, (repeats, len(truth))).astype(truth.dtype)


def ignores_generator():
    first, second = (noisy_targets(TRUTH, 1.0, 2, generator(key)) for key in (0, 1))
    return close(first, second) and len(np.unique((first - TRUTH).round(9))) == first.size


@noisy_targets.mistake("the-noise-model", symptom=ignores_generator)
def own_generator(truth, sigma, repeats, rng):
    """The noise is the same for every rng. Draw from it, not from a generator of your own."""
    return generator(0).normal(truth, sigma, (repeats, len(truth)))


@repeated_predictions.mistake("the-prediction-is-random")
def fitted_only_once(fit, X, Y, X_new):
    """Every row comes from the same model. Call fit again for each row of Y."""
    return refits(fit, X, Y[[0] * len(Y)], X_new)


fitted_only_once.also(lambda fit, X, Y, X_new: refits(fit, X, Y[[-1] * len(Y)], X_new))
fitted_only_once.also(lambda fit, X, Y, X_new: refits(fit, X, [Y.mean(axis=0)] * len(Y), X_new))


@repeated_predictions.mistake("the-prediction-is-random")
def training_rows_predicted(fit, X, Y, X_new):
    """You predict the training rows X. Predict X_new."""
    return refits(fit, X, Y, X)


@repeated_predictions.mistake("the-prediction-is-random")
def predictions_averaged(fit, X, Y, X_new):
    """You average the models, which hides how they vary. Keep one row for each."""
    return refits(fit, X, Y, X_new).mean(axis=0)


@repeated_predictions.mistake("the-prediction-is-random")
def result_squeezed(fit, X, Y, X_new):
    """With one repeat or one point you drop an axis, as np.squeeze does. Keep both."""
    return refits(fit, X, Y, X_new).squeeze()


@repeated_predictions.mistake("the-prediction-is-random")
def predictions_keep_integer_type(fit, X, Y, X_new):
    """The result has the type of Y, so integers cut off the fractions. Use floats."""
    return refits(fit, X, Y, X_new).astype(Y.dtype)


def with_term(position, rule):
    """The right terms, but for one, which `rule` gives."""

    def version(predictions, truth, targets):
        found = list(terms(predictions, truth, targets))
        found[position] = rule(predictions, truth, targets)
        return found

    return version


@decompose.mistake("the-decomposition")
def bias_not_squared(predictions, truth, targets):
    """The first term is the bias itself. Square it."""
    return predictions.mean(axis=0) - truth, *terms(predictions, truth, targets)[1:]


bias_not_squared.also(with_term(0, lambda P, truth, _: np.abs(P.mean(axis=0) - truth)))


@decompose.mistake("the-decomposition")
def squared_before_averaging(predictions, truth, targets):
    """Your bias includes the variance. Average the predictions first, then subtract and square."""
    return over_pairs(predictions, truth[None]), *terms(predictions, truth, targets)[1:]


@decompose.mistake("the-noise-model")
def bias_against_targets(predictions, truth, targets):
    """You measure the bias against the noisy targets. Measure it against the truth."""
    squared_bias = (predictions.mean(axis=0) - targets.mean(axis=0)) ** 2
    return squared_bias, *terms(predictions, truth, targets)[1:]


bias_against_targets.also(with_term(0, lambda P, _, Y: over_pairs(P.mean(axis=0)[None], Y)))


@decompose.mistake("the-decomposition")
def variance_about_truth(predictions, truth, targets):
    """You measure the variance about the truth. Measure it about the mean prediction."""
    squared_bias, variance, noise = terms(predictions, truth, targets)
    return squared_bias, squared_bias + variance, noise


@decompose.mistake("the-decomposition")
def sample_variance(predictions, truth, targets):
    """You divide the variance by t - 1. The three terms add up only if you divide by t."""
    squared_bias, _, noise = terms(predictions, truth, targets)
    return squared_bias, predictions.var(axis=0, ddof=1), noise


@decompose.mistake("the-decomposition")
def deviation_for_variance(predictions, truth, targets):
    """The second term is a standard deviation. The variance is its square."""
    squared_bias, variance, noise = terms(predictions, truth, targets)
    return squared_bias, np.sqrt(variance), noise


@decompose.mistake("the-noise-model")
def noise_about_mean_target(predictions, truth, targets):
    """You measure the noise about the targets' own mean. Measure it about the truth."""
    return *terms(predictions, truth, targets)[:2], targets.var(axis=0)


@decompose.mistake("the-decomposition")
def averaged_over_points(predictions, truth, targets):
    """You average over the points as well. Average over the repeats only, with axis=0."""
    return [term.mean() for term in terms(predictions, truth, targets)]


averaged_over_points.also(with_term(1, lambda P, *_: P.var(axis=1)))
averaged_over_points.also(with_term(1, lambda P, *_: P.var()))


def cancels(function, right, *arguments):
    """A symptom: the result is right near 0, but changes when every argument moves far away."""

    def symptom():
        near, far = (function(*(np.add(each, at) for each in arguments)) for at in (0.0, 1e8))
        return close(near, right(*map(np.array, arguments))) and not close(far, near, 1e-4)

    return symptom


@decompose.mistake("the-decomposition", symptom=cancels(decompose, terms, MODELS, [0.0], TARGETS))
def squares_cancel(predictions, truth, targets):
    """You subtract two huge squares, and their digits cancel. Subtract first, and then square."""
    squared_bias, _, noise = terms(predictions, truth, targets)
    return squared_bias, (predictions**2).mean(axis=0) - predictions.mean(axis=0) ** 2, noise


@expected_error.mistake("why-the-noise-must-be-fresh")
def rows_paired_up(predictions, targets):
    """You compare model r with row r of the targets only. Compare every model with every row."""
    return np.mean((predictions - targets) ** 2, axis=0)


rows_paired_up.also(lambda P, Y: np.mean((P[: len(Y)] - Y[: len(P)]) ** 2, axis=0))


@expected_error.mistake("the-decomposition")
def models_averaged_first(predictions, targets):
    """You score the mean prediction, which leaves out the variance. Score each model."""
    return over_pairs(predictions.mean(axis=0)[None], targets)


@expected_error.mistake("the-decomposition")
def targets_averaged_first(predictions, targets):
    """You score against the mean target, which leaves out the noise. Use each row of targets."""
    return over_pairs(predictions, targets.mean(axis=0)[None])


@expected_error.mistake("the-decomposition")
def pairs_miscounted(predictions, targets):
    """You do not divide by the number of pairs, which is t * s."""
    return over_pairs(predictions, targets) * len(targets)


pairs_miscounted.also(lambda P, Y: over_pairs(P, Y) * len(P))
pairs_miscounted.also(lambda P, Y: over_pairs(P, Y) * len(P) * len(Y))
pairs_miscounted.also(lambda P, Y: over_pairs(P, Y) * len(Y) / len(P))


@expected_error.mistake(
    "the-decomposition", symptom=cancels(expected_error, over_pairs, MODELS, TARGETS)
)
def square_expanded(predictions, targets):
    """You expand the square, and its huge terms cancel. Subtract first, and then square."""
    cross = predictions.mean(axis=0) * targets.mean(axis=0)
    return (predictions**2).mean(axis=0) - 2 * cross + (targets**2).mean(axis=0)
