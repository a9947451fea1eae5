import numpy as np

from checks.shared.base_learners import average
from checks.shared.learners import fit_mean
from mlkata.kit import Spy, generator

from .sampling_mistakes import add_sampling_mistakes
from .test_bagging import (
    bootstrap_samples,
    definition,
    each_prediction,
    fit_bagging,
    left_out,
    majority_vote,
    masked_error,
    models,
    out_of_bag_error,
    winners,
)

add_sampling_mistakes(bootstrap_samples, "the-bootstrap", bootstrap_samples, lambda draw: draw)


def reaches_n():
    return np.max(bootstrap_samples.unchecked(4, 50, generator(0))) == 4


@bootstrap_samples.mistake("the-bootstrap", symptom=reaches_n)
def index_n_drawn(n, B, rng):
    """You draw the index n, which is past the end. The rows are numbered 0 to n - 1."""
    return rng.integers(1, n + 1, size=(B, n))


def shuns_the_ends():
    totals = np.bincount(bootstrap_samples(5, 600, generator(0)).ravel(), minlength=5)
    return np.allclose(totals / 3000, [1 / 8, 1 / 4, 1 / 4, 1 / 4, 1 / 8], atol=0.04)


@bootstrap_samples.mistake("the-bootstrap", symptom=shuns_the_ends)
def uniform_number_rounded(n, B, rng):
    """The first and last rows come up half as often as the rest, as when a uniform number is
    rounded. Draw whole numbers with rng.integers.
    """
    return rng.uniform(0, n - 1, (B, n)).round()


@majority_vote.mistake("voting")
def labels_averaged(votes):
    """You take the mean or median of the labels. They are names, not amounts: count them."""
    return votes.mean(axis=0).round()


labels_averaged.also(lambda votes: votes.mean(axis=0))
labels_averaged.also(lambda votes: np.median(votes, axis=0))
labels_averaged.also(lambda votes: np.median(votes, axis=0).astype(int))


@majority_vote.mistake("voting")
def sign_of_sum(votes):
    """The sign of the sum is a vote only for labels -1 and +1. Count each label."""
    return np.sign(votes.sum(axis=0))


def votes_along_rows():
    return np.array_equal(majority_vote.unchecked(np.array([[1, 1, 2], [3, 0, 0]])), [1, 0])


@majority_vote.mistake("voting", symptom=votes_along_rows)
def wrong_axis(votes):
    """You vote along each row, which is one model. The votes for one example are a column."""
    return [winners(row)[0] for row in votes]


@majority_vote.mistake("voting")
def labels_used_as_indices(votes):
    """You count with np.bincount, which refuses negative labels. Try np.unique."""
    return [np.bincount(column).argmax() for column in votes.T]


def gives_positions():
    return majority_vote(np.array([[30, 10, 20]])).tolist() in ([2, 0, 1], [0, 0, 0], [0, 1, 2])


@majority_vote.mistake("voting", symptom=gives_positions)
def position_instead_of_label(votes):
    """You return the position of the largest count. Look up the label at that position."""
    return [np.unique(column, return_counts=True)[1].argmax() for column in votes.T]


@fit_bagging.mistake("averaging")
def samples_ignored(fit, X, y, samples):
    """Every model is fitted on all the rows, so they are all the same. Index with the sample."""
    return fit(X, y)


@fit_bagging.mistake("averaging")
def targets_not_resampled(fit, X, y, samples):
    """You resample X but not y, so rows get the wrong targets. Index both with the sample."""
    return average([fit(X[sample], y) for sample in samples])


@fit_bagging.mistake("the-bootstrap")
def repeats_dropped(fit, X, y, samples):
    """The repeats in a sample are lost, as with a set or a mask. Index with the sample itself."""
    return average(models(fit, X, y, map(np.unique, samples)))


@fit_bagging.mistake("averaging")
def only_one_model(fit, X, y, samples):
    """Only one model counts. Keep them all in a list, and return after the loop."""
    return average(models(fit, X, y, samples[-1:]))


only_one_model.also(lambda fit, X, y, samples: average(models(fit, X, y, samples[:1])))


def combined(how, *arguments):
    fitted = models(*arguments)
    return lambda X_new: how(np.array([predict(X_new) for predict in fitted]))


@fit_bagging.mistake("averaging")
def not_divided_by_b(fit, X, y, samples):
    """The sum of the predictions is not divided by B, the number of models."""
    return combined(lambda each: each.sum(axis=0), fit, X, y, samples)


not_divided_by_b.also(
    lambda fit, X, y, samples: combined(lambda each: each.sum(axis=0) / len(y), fit, X, y, samples)
)


@fit_bagging.mistake("averaging")
def median_of_the_models(fit, X, y, samples):
    """You take the median of the predictions. Take their mean."""
    return combined(lambda each: np.median(each, axis=0), fit, X, y, samples)


@fit_bagging.mistake("averaging")
def stored_as_integers(fit, X, y, samples):
    """The predictions take the type of y, so integer targets cut off the fractions. Use floats."""
    return combined(lambda each: each.mean(axis=0).astype(y.dtype), fit, X, y, samples)


def averages_new_rows():
    X, samples = np.zeros((2, 1)), np.array([[0, 0], [0, 1]])
    found = fit_bagging.unchecked(fit_mean, X, np.array([0.0, 4.0]), samples)(np.zeros((3, 1)))
    return np.asarray(found).tolist() in (1, [0, 2])


@fit_bagging.mistake("averaging", symptom=averages_new_rows)
def mean_over_wrong_axis(fit, X, y, samples):
    """The mean runs over the new rows. Take it over the models only, which is usually axis=0."""
    return combined(lambda each: each.mean(axis=1), fit, X, y, samples)


mean_over_wrong_axis.also(lambda *arguments: combined(np.mean, *arguments))


def fits_nothing_at_first():
    spy, X = Spy(fit_mean), np.zeros((2, 1))
    predict = fit_bagging(spy, X, np.array([0.0, 4.0]), np.array([[0, 0], [0, 1]]))
    return not spy.calls and np.allclose(predict(X), 1)


@fit_bagging.mistake("averaging", symptom=fits_nothing_at_first)
def fitted_while_predicting(fit, X, y, samples):
    """The models are fitted inside predict, so every call repeats the work. Fit them first."""
    return lambda X_new: average(models(fit, X, y, samples))(X_new)


@out_of_bag_error.mistake("out-of-bag-error")
def all_models_used(fit, X, y, samples):
    """Every model predicts every row, which gives the training error. Use only the models whose
    samples lack the row.
    """
    return masked_error(each_prediction(fit, X, y, samples), y, samples >= 0)


@out_of_bag_error.mistake("out-of-bag-error")
def in_bag_models_used(fit, X, y, samples):
    """Each row is scored by the models that saw it. Turn the mask round."""
    return masked_error(each_prediction(fit, X, y, samples), y, ~left_out(samples))


def squared_errors(fit, X, y, samples):
    return np.ma.array((each_prediction(fit, X, y, samples) - y) ** 2, mask=~left_out(samples))


@out_of_bag_error.mistake("out-of-bag-error")
def errors_averaged(fit, X, y, samples):
    """You average the errors of single models. Average a row's predictions first, then square."""
    return squared_errors(fit, X, y, samples).mean(axis=1).mean()


errors_averaged.also(lambda *arguments: squared_errors(*arguments).mean(axis=0).mean())
errors_averaged.also(lambda *arguments: squared_errors(*arguments).mean())


def totals_and_counts(fit, X, y, samples):
    used = left_out(samples)
    return (each_prediction(fit, X, y, samples) * used).sum(axis=0), used.sum(axis=0)


@out_of_bag_error.mistake("out-of-bag-error")
def divided_by_all_models(fit, X, y, samples):
    """A row's total is divided by B. Divide by the number of models that left that row out."""
    totals, counts = totals_and_counts(fit, X, y, samples)
    return np.mean((totals / len(samples) - y)[counts > 0] ** 2)


divided_by_all_models.also(
    lambda fit, X, y, samples: np.mean(
        (totals_and_counts(fit, X, y, samples)[0] / len(samples) - y) ** 2
    )
)


@out_of_bag_error.mistake("out-of-bag-error")
def unscored_rows_counted(fit, X, y, samples):
    """A row that is in every sample has no prediction, yet you count it. Leave such rows out of
    the mean.
    """
    totals, counts = totals_and_counts(fit, X, y, samples)
    return np.mean((totals / np.maximum(counts, 1) - y) ** 2)


unscored_rows_counted.also(
    lambda fit, X, y, samples: np.mean((np.divide(*totals_and_counts(fit, X, y, samples)) - y) ** 2)
)
unscored_rows_counted.also(
    lambda fit, X, y, samples: definition(fit, X, y, samples) * left_out(samples).any(axis=0).mean()
)


@out_of_bag_error.mistake("out-of-bag-error")
def indices_inverted(fit, X, y, samples):
    """You apply ~ to a sample, which turns the index i into -i - 1. It means "not" only for
    booleans: make a mask first, as with np.isin.
    """
    return masked_error(each_prediction(fit, X, y, samples), y, ~left_out(samples)[:, ::-1])


@out_of_bag_error.mistake("out-of-bag-error")
def zero_taken_for_no_prediction(fit, X, y, samples):
    """You skip a row whose prediction is 0. Skip it only if no model left it out: count them."""
    totals, counts = totals_and_counts(fit, X, y, samples)
    return np.mean((totals / counts - y)[totals != 0] ** 2)


@out_of_bag_error.mistake("out-of-bag-error")
def only_the_last_model_counts(fit, X, y, samples):
    """Each model overwrites the predictions of those before it. Add them up, and then divide."""
    used = left_out(samples)
    last = used & (used.cumsum(axis=0) == used.sum(axis=0))
    return masked_error(each_prediction(fit, X, y, samples), y, last)


@out_of_bag_error.mistake("out-of-bag-error")
def totals_stored_as_integers(fit, X, y, samples):
    """The totals take the type of y, so integer targets cut off the fractions. Use np.zeros."""
    totals, used = np.zeros_like(y), left_out(samples)
    for predictions in each_prediction(fit, X, y, samples) * used:
        totals[:] = totals + predictions
    return np.mean((totals / used.sum(axis=0).clip(min=1) - y)[used.any(axis=0)] ** 2)
