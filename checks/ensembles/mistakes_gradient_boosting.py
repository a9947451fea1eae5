import numpy as np

from checks.shared.learners import fit_line
from mlkata.kit import Failure, Spy, close

from .test_gradient_boosting import (
    best_constant,
    boosted,
    descent,
    fit_gradient_boosting,
    initial_score,
    negative_gradient,
    overshooting,
    predictor,
)


def constant_or(logistic, y, loss):
    return best_constant(y, loss) if loss == "squared" else logistic


@initial_score.mistake("initial-score")
def mean_label(y, loss):
    """For the logistic loss you return a mean or a probability. A score is the log of the odds."""
    return y.mean()


mean_label.also(lambda y, loss: constant_or(np.mean(y > 0), y, loss))


@initial_score.mistake("initial-score")
def labels_taken_as_0_and_1(y, loss):
    """You use the mean of y as a probability, but the labels are -1 and +1. Count the +1s."""
    return constant_or(np.log(y.mean() / (1 - y.mean())), y, loss)


@initial_score.mistake("initial-score")
def odds_upside_down(y, loss):
    """The odds are upside down. The score is positive when +1 is the commoner label."""
    return constant_or(-best_constant(y, loss), y, loss)


@initial_score.mistake("initial-score")
def log_odds_halved(y, loss):
    """The log-odds are halved, which suits the exponential loss. The logistic loss has no half."""
    return constant_or(best_constant(y, loss) / 2, y, loss)


@initial_score.mistake("initial-score")
def median_target(y, loss):
    """You take the median, which minimises the absolute error. The squared error wants the mean."""
    return np.median(y) if loss == "squared" else best_constant(y, loss)


@initial_score.mistake("initial-score")
def loss_guessed_from_y(y, loss):
    """You choose the formula by looking at y. Use `loss`: the squared loss can have signs too."""
    return best_constant(y, "logistic" if set(y) == {-1, 1} else "squared")


def wrong_only_for_a_rare_label():
    common, rare = (initial_score(np.append(np.ones(n), -1), "logistic") for n in (3, 19_999))
    return close(common, np.log(3)) and 0 < rare < np.log(19_999) - 1e-6


@initial_score.mistake("initial-score", symptom=wrong_only_for_a_rare_label)
def share_clipped(y, loss):
    """You clip the share of +1s, or add an epsilon. Both labels occur, so neither is needed."""
    return constant_or(2 * np.arctanh(np.clip(y.mean(), -0.9998, 0.9998)), y, loss)


def residual_or(logistic, y, scores, loss):
    return y - scores if loss == "squared" else logistic


def sigmoid(z):
    return (1 + np.tanh(z / 2)) / 2


@negative_gradient.mistake("negative-gradient")
def gradient_not_negated(y, scores, loss):
    """This is the gradient, which points uphill. Return its negative, for both losses."""
    return -descent(y, scores, loss)


gradient_not_negated.also(lambda y, F, loss: residual_or(-descent(y, F, loss), y, F, loss))
gradient_not_negated.also(lambda y, F, loss: F - y if loss == "squared" else descent(y, F, loss))


@negative_gradient.mistake("negative-gradient")
def always_the_residual(y, scores, loss):
    """You return y - scores for the logistic loss too. That is right only for the squared loss."""
    return y - scores


@negative_gradient.mistake("negative-gradient")
def formula_for_0_and_1(y, scores, loss):
    """The formula y - sigmoid(scores) is for labels 0 and 1. Here they are -1 and +1."""
    return residual_or(y - sigmoid(scores), y, scores, loss)


@negative_gradient.mistake("negative-gradient")
def margin_sign_flipped(y, scores, loss):
    """The margin has the wrong sign, so the examples that are most right pull hardest. They should
    pull least.
    """
    return residual_or(y * sigmoid(y * scores), y, scores, loss)


@negative_gradient.mistake("negative-gradient")
def label_factor_missing(y, scores, loss):
    """The chain rule's factor y is missing, so labels of -1 pull the score up as well."""
    return residual_or(sigmoid(-y * scores), y, scores, loss)


@negative_gradient.mistake("negative-gradient")
def exponential_overflows(y, scores, loss):
    """The ratio exp(-m) / (1 + exp(-m)) is inf / inf for a very wrong score. Divide top and bottom
    by exp(-m).
    """
    return residual_or(y * np.exp(-y * scores) / (1 + np.exp(-y * scores)), y, scores, loss)


def with_parts(fit, X, y, loss, rounds, step, **parts):
    start, _, models = boosted(fit, X, y, loss, rounds, step, **parts)
    return predictor(start, models, step)


@fit_gradient_boosting.mistake("initial-score")
def starts_from_zero(fit, X, y, loss, rounds, step):
    """The scores start at 0. Start from the best constant."""
    return with_parts(fit, X, y, loss, rounds, step, start=lambda y, loss: 0.0)


@fit_gradient_boosting.mistake("initial-score")
def starts_from_mean_label(fit, X, y, loss, rounds, step):
    """You start from the mean of y for the logistic loss too. Its best constant is the log-odds."""
    return with_parts(fit, X, y, loss, rounds, step, start=lambda y, loss: y.mean())


@fit_gradient_boosting.mistake("shrinkage")
def initial_score_forgotten(fit, X, y, loss, rounds, step):
    """The returned function leaves out the initial score. New rows start from it too."""
    return predictor(0, boosted(fit, X, y, loss, rounds, step)[2], step)


@fit_gradient_boosting.mistake("shrinkage")
def step_missing_in_prediction(fit, X, y, loss, rounds, step):
    """The returned function adds the models at full size. Multiply by step, as in training."""
    start, _, models = boosted(fit, X, y, loss, rounds, step)
    return predictor(start, models, 1)


@fit_gradient_boosting.mistake("shrinkage")
def step_missing_in_training(fit, X, y, loss, rounds, step):
    """The training scores move by each model's full prediction. Multiply it by step."""
    start, _, models = boosted(fit, X, y, loss, rounds, 1)
    return predictor(start, models, step)


step_missing_in_training.also(lambda *arguments: with_parts(*arguments[:-1], 1))


@fit_gradient_boosting.mistake("fitting-the-gradient")
def scores_never_updated(fit, X, y, loss, rounds, step):
    """Every round fits the first gradient. Update the scores, and take the gradient again."""
    start, _, models = boosted(fit, X, y, loss, rounds, 0)
    return predictor(start, models, step)


@fit_gradient_boosting.mistake("fitting-the-gradient")
def scores_follow_the_gradient(fit, X, y, loss, rounds, step):
    """The training scores move by the gradient itself. Move them by the model's prediction, so
    that later rounds can mend what it missed.
    """
    start, wanted, _ = boosted(lambda X, r: lambda _: r, X, y, loss, rounds, step)
    return predictor(start, [fit(X, r) for r in wanted], step)


@fit_gradient_boosting.mistake("negative-gradient")
def gradient_at_predicted_label(fit, X, y, loss, rounds, step):
    """The gradient is taken at the sign of the score. Take it at the score itself."""

    def direction(y, scores, loss):
        return residual_or(descent(y, np.sign(scores), loss), y, scores, loss)

    return with_parts(fit, X, y, loss, rounds, step, direction=direction)


@fit_gradient_boosting.mistake("negative-gradient")
def residuals_for_both_losses(fit, X, y, loss, rounds, step):
    """The models fit y - scores for the logistic loss too. Use that loss's negative gradient."""
    return with_parts(fit, X, y, loss, rounds, step, direction=lambda y, F, loss: y - F)


@fit_gradient_boosting.mistake("shrinkage")
def score_converted(fit, X, y, loss, rounds, step):
    """For the logistic loss you return labels or probabilities. Return the scores."""
    score = with_parts(fit, X, y, loss, rounds, step)
    return score if loss == "squared" else lambda X_new: sigmoid(score(X_new))


@score_converted.also
def score_turned_into_label(fit, X, y, loss, rounds, step):
    score = with_parts(fit, X, y, loss, rounds, step)
    return score if loss == "squared" else lambda X_new: np.sign(score(X_new))


@fit_gradient_boosting.mistake("initial-score")
def one_number_without_rounds(fit, X, y, loss, rounds, step):
    """With no models, the sum is a single number. Start from np.full(len(X_new), initial score)."""
    start, _, models = boosted(fit, X, y, loss, rounds, step)
    return lambda X_new: start + step * sum(h(X_new) for h in models)


def skips_rounds():
    """Only where the gradient is tiny or the loss rises."""
    fit, X, y, loss, rounds, large_step = overshooting()

    def runs_all(unit, step):
        spy = Spy(fit)
        fit_gradient_boosting(spy, X, unit * y, loss, rounds, step)
        return len(spy.calls) >= rounds

    return runs_all(1, 0.5) and not (runs_all(1e-12, 0.5) and runs_all(1, large_step))


@fit_gradient_boosting.mistake("shrinkage", symptom=skips_rounds)
def stops_early(fit, X, y, loss, rounds, step):
    """It stops when the gradient is small or the loss does not fall. Run every round."""
    is_small = np.allclose(descent(y, np.full(len(y), best_constant(y, loss)), loss), 0)
    return with_parts(fit, X, y, loss, 0 if is_small else rounds, step)


def needs_the_training_size():
    X, y = np.array([[1.0], [2.0], [4.0]]), np.array([3.0, 1.0, 8.0])
    arguments = fit_line, X, y, "squared", 2, 0.5
    score = fit_gradient_boosting(*arguments)
    if not close(score(X), with_parts(*arguments)(X)):
        return False
    try:
        score(X[:2])
    except Failure as failure:
        if failure.lost:
            raise
        return True
    return False


@fit_gradient_boosting.mistake("shrinkage", symptom=needs_the_training_size)
def one_score_for_each_training_row(fit, X, y, loss, rounds, step):
    """The returned function works only for as many rows as X has. Start from len(X_new) copies of
    the initial score, and add the models' predictions for X_new.
    """
    start, _, models = boosted(fit, X, y, loss, rounds, step)
    return predictor(np.full(len(y), start), models, step)


@one_score_for_each_training_row.also
def training_scores_returned(fit, X, y, loss, rounds, step):
    scores = with_parts(fit, X, y, loss, rounds, step)(X)
    return lambda X_new: scores
