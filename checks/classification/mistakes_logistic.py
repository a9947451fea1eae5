import math

import numpy as np

from checks.shared.paired_objectives import pairings
from mlkata.kit import Failure

from .test_logistic import (
    fit_logistic,
    log_loss,
    logistic_objective,
    mean_surprise,
    objective,
    optimum,
    probability,
    sigmoid,
    slope,
)


@sigmoid.mistake("the-sigmoid")
def exponent_sign_flipped(z):
    """The exponent has the wrong sign, so large scores get small probabilities."""
    return probability(-z)


@sigmoid.mistake("the-sigmoid")
def brackets_missing(z):
    """The denominator needs brackets. 1 / 1 + exp(-z) is just 1 + exp(-z)."""
    return 1 + np.exp(-z)


@sigmoid.mistake("the-sigmoid")
def tanh_of_whole_score(z):
    """Your curve is twice too steep. In terms of tanh, the sigmoid is (1 + tanh(z / 2)) / 2."""
    return probability(2 * z)


@sigmoid.mistake("avoiding-overflow")
def infinity_over_infinity(z):
    """You compute exp(z) / (1 + exp(z)) where z is large, which overflows to inf / inf.
    Use that form for negative z only, and 1 / (1 + exp(-z)) for the rest.
    """
    return np.exp(z) / (1 + np.exp(z))


@sigmoid.mistake("avoiding-overflow")
def math_exp_overflows(z):
    """math.exp raises an error above 709. np.exp gives inf there, and 1 / inf is the right 0."""
    return 1 / (1 + np.vectorize(math.exp)(-z))


@sigmoid.mistake("the-sigmoid")
def zero_left_out(z):
    """A score of exactly 0 falls between your two cases. One of them needs >= or <=."""
    return probability(z) * (z != 0)


def stays_short_of_zero_and_one():
    z = np.array([-2.0, 3.0, -50.0, 50.0])
    errors = np.abs(sigmoid(z) - probability(z))
    return errors[:2].max() < 1e-6 < errors[2:].max() < 0.01


@sigmoid.mistake("avoiding-overflow", symptom=stays_short_of_zero_and_one)
def clipped_too_tightly(z):
    """You clip the score or the result, so it stays visibly short of 0 and 1. No clip is needed."""
    return probability(np.clip(z, -10, 10))


def takes_only_single_numbers():
    try:
        sigmoid.unchecked(np.array([-2.0, 3.0]))
    except Failure:
        return np.isclose(sigmoid.unchecked(np.float64(3.0)), probability(3.0))
    return False


@sigmoid.mistake("the-sigmoid", symptom=takes_only_single_numbers)
def written_for_one_number(z):
    """This works for one number, but z is an array. `if` and math.exp take one number at a time:
    use np.where and np.exp.
    """
    return probability(z) if z >= 0 else 1 - probability(-z)


@log_loss.mistake("log-loss")
def summed_instead_of_averaged(y, p):
    """You return the sum over the examples. log_loss is their mean."""
    return len(y) * mean_surprise(y, p)


@log_loss.mistake("log-loss")
def class_zero_ignored(y, p):
    """Examples with label 0 add nothing. Each of them costs -log(1 - p)."""
    return -np.mean(y * np.log(p))


@log_loss.mistake("log-loss")
def classes_swapped(y, p):
    """The two terms are swapped. p is the probability of label 1."""
    return mean_surprise(1 - y, p)


@log_loss.mistake("log-loss")
def one_term_negated(y, p):
    """The minus sign reaches only one of the two terms. Put brackets round their sum."""
    return np.mean(-y * np.log(p) + (1 - y) * np.log(1 - p))


one_term_negated.also(lambda y, p: -one_term_negated.versions[0](y, p))


def weighs_classes_equally():
    y, p = np.array([1.0, 1.0, 0.0]), np.array([0.5, 0.5, 0.9])
    return np.isclose(np.log(20) / log_loss(y, p), [1, 2]).any()


@log_loss.mistake("log-loss", symptom=weighs_classes_equally)
def each_class_averaged(y, p):
    """You average each class on its own. Take one mean over all the examples."""
    return np.mean([mean_surprise(y[y == label], p[y == label]) for label in np.unique(y)])


@log_loss.mistake("log-loss")
def wrong_base(y, p):
    """The logarithm is to base 2 or 10. Use the natural one, np.log."""
    return mean_surprise(y, p) / np.log(2)


wrong_base.also(lambda y, p: mean_surprise(y, p) / np.log(10))


@log_loss.mistake("log-loss")
def every_label_with_every_probability(y, p):
    """Every label meets every probability, in an n by n array. Keep both of shape (n,)."""
    return mean_surprise(y[:, None], p)


every_label_with_every_probability.also(lambda y, p: len(y) * mean_surprise(y[:, None], p))


@log_loss.mistake("log-loss")
def product_underflows(y, p):
    """You multiply the probabilities, and the product rounds to 0. Add their logarithms."""
    return -np.log(np.prod(np.where(y == 1, p, 1 - p))) / len(y)


def understates_confident_errors():
    y = np.ones(1)
    return np.isclose(log_loss(y, y / 4), np.log(4), rtol=1e-3) and log_loss(y, y * 1e-12) < 27.6


@log_loss.mistake("log-loss", symptom=understates_confident_errors)
def probabilities_clipped(y, p):
    """You clip p or add a small number to it, which understates confident errors."""
    return mean_surprise(y, np.clip(p, 1e-7, 1 - 1e-7))


both, with_value, with_gradient = pairings(objective, slope)


@logistic_objective.mistake("the-objective")
def loss_averaged(w, X, y, lam):
    """The loss is a mean over the examples. In the objective it is a sum."""
    value, gradient = both(w, X, y, len(y) * lam)
    return value / len(y), gradient / len(y)


loss_averaged.also(with_value(lambda w, X, y, lam: objective(X, y, len(y) * lam)(w) / len(y)))
loss_averaged.also(with_gradient(lambda w, X, y, lam: slope(w, X, y, len(y) * lam) / len(y)))


@logistic_objective.mistake("the-objective")
def penalty_not_halved(w, X, y, lam):
    """The penalty lacks its factor 1/2. It is lam/2 times the squared norm."""
    return both(w, X, y, 2 * lam)


penalty_not_halved.also(with_value(lambda w, X, y, lam: objective(X, y, 2 * lam)(w)))


@logistic_objective.mistake("the-objective")
def penalty_missing(w, X, y, lam):
    """The value leaves out the penalty."""
    return both(w, X, y, 0)


penalty_missing.also(with_value(lambda w, X, y, lam: objective(X, y, 0)(w)))


@logistic_objective.mistake("the-objective")
def norm_not_squared(w, X, y, lam):
    """The penalty holds the norm of w, not its square. Use w @ w."""
    return objective(X, y, 0)(w) + lam / 2 * np.linalg.norm(w), slope(w, X, y, lam)


@logistic_objective.mistake("the-objective")
def first_weight_not_penalised(w, X, y, lam):
    """You leave w[0] out of the penalty. There is no intercept here, so every weight counts."""
    value, gradient = both(w, X, y, 0)
    rest = np.append(0, w[1:])
    return value + lam / 2 * (rest @ rest), gradient + lam * rest


@logistic_objective.mistake("the-objective")
def margin_sign_flipped(w, X, y, lam):
    """The margin has the wrong sign, so right answers are punished. The loss has exp(-margin)."""
    return both(w, X, -y, lam)


margin_sign_flipped.also(with_value(lambda w, X, y, lam: objective(X, -y, lam)(w)))


@logistic_objective.mistake("gradient")
def labels_taken_as_zero_and_one(w, X, y, lam):
    """You use the formula for labels 0 and 1, but here y holds -1 and +1."""
    return objective(X, y, lam)(w), (probability(X @ w) - y) @ X + lam * w


@labels_taken_as_zero_and_one.also
def in_the_value_too(w, X, y, lam):
    value = np.sum(np.logaddexp(0, X @ w) - y * (X @ w)) + lam / 2 * (w @ w)
    return value, (probability(X @ w) - y) @ X + lam * w


@logistic_objective.mistake("gradient")
def penalty_gradient_missing(w, X, y, lam):
    """The gradient leaves out the penalty. Each term of the value adds its own gradient."""
    return objective(X, y, lam)(w), slope(w, X, y, 0)


@logistic_objective.mistake("gradient")
def penalty_gradient_doubled(w, X, y, lam):
    """The penalty's gradient is doubled. Its factor 1/2 cancels the exponent."""
    return objective(X, y, lam)(w), slope(w, X, y, 2 * lam)


@logistic_objective.mistake("gradient")
def loss_gradient_sign_flipped(w, X, y, lam):
    """The loss's gradient has the wrong sign. The loss falls as the margin grows."""
    return objective(X, y, lam)(w), -slope(w, X, y, -lam)


@logistic_objective.mistake("gradient")
def label_missing_from_gradient(w, X, y, lam):
    """The gradient lacks a factor y[i]. By the chain rule, each margin brings y[i] * X[i]."""
    return objective(X, y, lam)(w), lam * w - probability(-y * (X @ w)) @ X


@logistic_objective.mistake("gradient")
def weighted_by_wrong_probability(w, X, y, lam):
    """Each example is weighted by sigmoid(margin). It should be sigmoid(-margin), the probability
    of the wrong label.
    """
    return objective(X, y, lam)(w), -slope(w, X, -y, -lam)


def value_lost_at_large_margins():
    w, y = np.ones(1), -np.ones(1)
    if not np.isclose(logistic_objective(w, np.array([[3.0]]), y, 0.0)[0], np.logaddexp(0, 3)):
        return False
    return logistic_objective(w, np.array([[1000.0]]), y, 0.0)[0] < 999


@logistic_objective.mistake("avoiding-overflow", symptom=value_lost_at_large_margins)
def loss_capped(w, X, y, lam):
    """Clipping caps the loss, but a margin of -1,000 costs 1,000. Use np.logaddexp(0, -margin)."""
    p = np.clip(probability(y * (X @ w)), 1e-15, 1)
    return -np.log(p).sum() + lam / 2 * (w @ w), slope(w, X, y, lam)


@logistic_objective.mistake("avoiding-overflow")
def exponential_overflows(w, X, y, lam):
    """The exponential overflows at a large negative margin, or the probability rounds to 0 before
    you take its log. np.logaddexp(0, -margin) does neither.
    """
    return np.log(1 + np.exp(-y * (X @ w))).sum() + lam / 2 * (w @ w), slope(w, X, y, lam)


@exponential_overflows.also
def in_the_gradient_too(w, X, y, lam):
    odds = np.exp(-y * (X @ w))
    return np.log(1 + odds).sum() + lam / 2 * (w @ w), -(y * odds / (1 + odds)) @ X + lam * w


@exponential_overflows.also
def one_minus_p_rounds_to_zero(w, X, y, lam):
    p, t = 1 / (1 + np.exp(-X @ w)), (y + 1) / 2
    loss = -np.sum(t * np.log(p) + (1 - t) * np.log(1 - p))
    return loss + lam / 2 * (w @ w), slope(w, X, y, lam)


@fit_logistic.mistake("the-objective")
def lam_times_n(X, y, lam):
    """The penalty is n times too strong, as if the loss were a mean. It is a sum."""
    return optimum(X, y, len(y) * lam)


@fit_logistic.mistake("in-scikit-learn")
def lam_inverted(X, y, lam):
    """You use 1 / lam, like scikit-learn's C. Here a larger lam means a stronger penalty."""
    return optimum(X, y, 1 / lam)


@fit_logistic.mistake("gradient")
def lam_off_by_two(X, y, lam):
    """The penalty is off by a factor of 2. Its gradient is lam * w."""
    return optimum(X, y, 2 * lam)


lam_off_by_two.also(lambda X, y, lam: optimum(X, y, lam / 2))


@fit_logistic.mistake("task")
def labels_recoded(X, y, lam):
    """You recode the labels by the values that occur, which goes wrong when only one does. They
    are already -1 and +1.
    """
    return optimum(X, np.where(y == y.max(), 1.0, -1.0), lam)


labels_recoded.also(lambda X, y, lam: optimum(X, np.where(y == y.min(), -1.0, 1.0), lam))


def ignores_the_unit(fit):
    X, y = np.array([[2.0], [-1.0], [1.0]]), np.array([1.0, -1.0, 1.0])
    w = fit(X, y, 1.0)
    return w[0] > 0.1 and np.allclose(fit(3 * X, y, 1.0), w, rtol=1e-4)


@fit_logistic.mistake("task", symptom=lambda: ignores_the_unit(fit_logistic))
def features_rescaled(X, y, lam):
    """You rescale X, so your weights belong to other features. Use X as it is given."""
    return optimum(X / (np.abs(X).max(axis=0) + 1e-12), y, lam)


def descend(X, y, lam, steps, gradient=slope):
    w = np.zeros(X.shape[1])
    for _ in range(steps):
        w -= gradient(w, X, y, lam) / (np.linalg.norm(X, 2) ** 2 / 4 + lam)
    return w


def falls_short(w, best, value):
    """True if w is on the way from 0 to the minimum, and None if it has arrived."""
    start = value(0 * w)
    if value(w) - value(best) <= 1e-6 * start:
        return None
    return np.linalg.norm(w) <= 1.01 * np.linalg.norm(best) and value(w) <= start


def solves(fit, X, y, lam):
    return np.allclose(fit(X, y, lam), optimum(X, y, lam), rtol=0.01)


def short_of_the_minimum(X, y, lam):
    """Right where the problem is easy, and on the way there where it is hard."""
    if not solves(fit_logistic, np.array([[2.0], [-1.0]]), np.array([1.0, -1.0]), 20.0):
        return False
    return falls_short(fit_logistic(X, y, lam), optimum(X, y, lam), objective(X, y, lam))


@fit_logistic.mistake("fitting", symptom=short_of_the_minimum)
def stops_too_early(X, y, lam):
    """The solver heads the right way but stops short. Take more or larger steps, and stop only
    when the gradient is tiny.
    """
    return descend(X, y, lam, steps=50)


def one_row(label, lam):
    return fit_logistic.unchecked(np.ones((1, 1)), np.array([label]), lam)[0]


def solves_for_zero_and_one():
    """That gradient is right for the label +1, and too large by 1 for the label -1."""
    found = {label: one_row(label, 1.0) for label in (1.0, -1.0)}
    return all(abs(probability(w) - label + w) < 0.01 for label, w in found.items())


@fit_logistic.mistake("gradient", symptom=solves_for_zero_and_one)
def fitted_as_zero_and_one(X, y, lam):
    """The solver follows the gradient for labels 0 and 1, but here y holds -1 and +1."""
    return descend(X, y, lam, 300, lambda w, X, y, lam: (probability(X @ w) - y) @ X + lam * w)


def finds_the_plain_log_odds():
    X, y = np.ones((3, 1)), np.array([1.0, 1.0, -1.0])
    return all(np.allclose(fit_logistic(X, y, lam), np.log(2), atol=0.01) for lam in (1.0, 3.0))


@fit_logistic.mistake("the-objective", symptom=finds_the_plain_log_odds)
def penalty_ignored(X, y, lam):
    """The solver minimises the loss alone. The penalty adds lam * w to the gradient."""
    return descend(X, y, 0.0, 100)


def climbs():
    return one_row(1.0, 0.01) < 0 < one_row(-1.0, 0.01)


@fit_logistic.mistake("fitting", symptom=climbs)
def steps_uphill(X, y, lam):
    """The weights move away from the minimum. Check the gradient's sign, and subtract it."""
    return descend(X, y, lam, 30, lambda *point: -slope(*point))


def overshoots(fit):
    """Right on a gentle problem, but worse than w = 0 when X or lam makes it steep."""
    if ignores_the_unit(fit):
        return False
    X, y = np.ones((3, 1)), np.array([1.0, 1.0, -1.0])
    steep = [(X, y, 50.0), (10 * X, y, 1.0)]
    values = (objective(*case)(np.asarray(fit(*case))) for case in steep)
    return solves(fit, X, y, 0.2) and not all(v < 1.01 * len(y) * np.log(2) for v in values)


@fit_logistic.mistake("fitting", symptom=lambda: overshoots(fit_logistic.unchecked))
def steps_too_large(X, y, lam):
    """The steps overshoot, so the weights swing or blow up. The safe size depends on X and on lam:
    it is 1 / L, with L = np.linalg.norm(X, 2) ** 2 / 4 + lam.
    """
    w = np.zeros(X.shape[1])
    for _ in range(300):
        w -= 0.5 * slope(w, X, y, lam)
    return w
