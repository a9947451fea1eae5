import math

import numpy as np

from checks.shared.paired_objectives import pairings
from mlkata.kit import Failure

from . import test_logistic as logistic
from .mistakes_logistic import falls_short, overshoots
from .test_softmax import (
    fit_softmax,
    log_probabilities,
    objective,
    optimum,
    probabilities,
    slope,
    softmax,
    softmax_objective,
)


def after_subtracting(shift, Z):
    powers = np.exp(Z - shift)
    return powers / powers.sum(axis=1, keepdims=True)


def row_maxima(Z):
    return Z.max(axis=1, keepdims=True)


@softmax.mistake("the-softmax-function")
def whole_matrix_normalised(Z):
    """You divide by the sum of the whole matrix. Each row needs its own: use axis=1."""
    return probabilities(Z.reshape(1, -1)).reshape(Z.shape)


whole_matrix_normalised.also(lambda Z: whole_matrix_normalised.versions[0](Z - row_maxima(Z)))


@softmax.mistake("the-softmax-function")
def columns_normalised(Z):
    """You make the columns add up to 1. Each row is one example: use axis=1."""
    return probabilities(Z.T).T


columns_normalised.also(lambda Z: probabilities((Z - row_maxima(Z)).T).T)


@softmax.mistake("the-softmax-function")
def keepdims_missing(Z):
    """The row sums or maxima have shape (n,), so NumPy lines them up with the columns.
    Pass keepdims=True.
    """
    powers = np.exp(Z - row_maxima(Z))
    return powers / powers.sum(axis=1)


keepdims_missing.also(lambda Z: after_subtracting(Z.max(axis=1), Z))
keepdims_missing.also(lambda Z: np.exp(Z) / np.exp(Z).sum(axis=1))
keepdims_missing.also(lambda Z: np.exp(Z - Z.max(axis=1)) / np.exp(Z - Z.max(axis=1)).sum(axis=1))


@softmax.mistake("the-softmax-function")
def sigmoid_of_each_score(Z):
    """You apply the sigmoid to each score. Softmax divides exp(score) by the row's total."""
    return logistic.probability(Z)


@softmax.mistake("avoiding-overflow")
def maximum_not_subtracted(Z):
    """The exponentials overflow or all vanish. Subtract each row's maximum from it first."""
    return after_subtracting(0, Z)


@maximum_not_subtracted.also
def with_python_floats(Z):
    return [[math.exp(score) / sum(map(math.exp, row)) for score in row] for row in Z]


@maximum_not_subtracted.also
def with_math_exp(Z):
    powers = np.vectorize(math.exp)(Z)
    return powers / powers.sum(axis=1, keepdims=True)


@softmax.mistake("avoiding-overflow")
def one_maximum_for_all_rows(Z):
    """You subtract the maximum of the whole matrix, so a row far below it becomes 0 / 0.
    Subtract each row's own.
    """
    return after_subtracting(Z.max(), Z)


@softmax.mistake("avoiding-overflow")
def negative_rows_not_shifted(Z):
    """Your shift is never below 0, so a very negative row becomes 0 / 0. Subtract the row's
    maximum whatever its sign.
    """
    return after_subtracting(np.maximum(row_maxima(Z), 0), Z)


def flattens_large_scores():
    P = softmax(np.array([[0.0, np.log(3)]])), softmax(np.array([[9e5, 9e5 + np.log(3)]]))
    return np.allclose(P[0], [0.25, 0.75]) and np.allclose(P[1], 0.5)


@softmax.mistake("avoiding-overflow", symptom=flattens_large_scores)
def scores_clipped(Z):
    """You clip the scores, which makes all large ones equal. Subtract the row's maximum instead."""
    return probabilities(np.clip(Z, -500, 500))


both, with_value, with_gradient = pairings(objective, slope)


def penalty(W, lam):
    return lam / 2 * np.sum(W**2)


def value_from(P, W, y, lam):
    return penalty(W, lam) - np.log(P[np.arange(len(y)), y]).sum()


@softmax_objective.mistake("the-objective")
def loss_averaged(W, X, y, lam):
    """The loss is a mean over the examples. In the objective it is a sum."""
    return tuple(part / len(y) for part in both(W, X, y, len(y) * lam))


loss_averaged.also(with_value(lambda W, X, y, lam: objective(X, y, len(y) * lam)(W) / len(y)))
loss_averaged.also(with_gradient(lambda W, X, y, lam: slope(W, X, y, len(y) * lam) / len(y)))
loss_averaged.also(
    with_value(lambda W, X, y, lam: objective(X, y, 0)(W) / (len(y) * len(W)) + penalty(W, lam))
)


@softmax_objective.mistake("the-objective")
def penalty_not_halved(W, X, y, lam):
    """The penalty lacks its factor 1/2. It is lam/2 times the sum of the squares."""
    return both(W, X, y, 2 * lam)


penalty_not_halved.also(with_value(lambda W, X, y, lam: objective(X, y, 2 * lam)(W)))


@softmax_objective.mistake("the-objective")
def penalty_missing(W, X, y, lam):
    """The value leaves out the penalty."""
    return both(W, X, y, 0)


penalty_missing.also(with_value(lambda W, X, y, lam: objective(X, y, 0)(W)))


@softmax_objective.mistake("the-objective")
def wrong_matrix_norm(W, X, y, lam):
    """The penalty is not the sum of the squares of all the entries. Use np.sum(W ** 2)."""
    return objective(X, y, 0)(W) + lam / 2 * np.linalg.norm(W), slope(W, X, y, lam)


wrong_matrix_norm.also(
    with_value(lambda W, X, y, lam: objective(X, y, 0)(W) + lam / 2 * np.linalg.norm(W, 2) ** 2)
)


@softmax_objective.mistake("avoiding-overflow")
def shift_not_undone(W, X, y, lam):
    """You subtract the row's maximum inside the logarithm only. Subtract it from the true class's
    score too, or add it back.
    """
    return objective(X, y, lam)(W) - row_maxima(X @ W.T).sum(), slope(W, X, y, lam)


@softmax_objective.mistake("the-objective")
def every_row_with_every_label(W, X, y, lam):
    """You index with [:, y], which pairs every row with every label in an n by n block.
    Use [np.arange(n), y].
    """
    return penalty(W, lam) - log_probabilities(X @ W.T)[:, y].sum(), slope(W, X, y, lam)


@every_row_with_every_label.also
def in_the_gradient_too(W, X, y, lam):
    errors = probabilities(X @ W.T)
    errors[:, y] -= 1
    return penalty(W, lam) - log_probabilities(X @ W.T)[:, y].sum(), errors.T @ X + lam * W


@every_row_with_every_label.also
def in_the_one_hot_labels(W, X, y, lam):
    logs, true = log_probabilities(X @ W.T), np.isin(np.arange(len(W)), y)
    return penalty(W, lam) - np.sum(true * logs), (np.exp(logs) - true).T @ X + lam * W


every_row_with_every_label.also(with_gradient(lambda *point: in_the_gradient_too(*point)[1]))


@softmax_objective.mistake("gradient")
def true_class_not_subtracted(W, X, y, lam):
    """The gradient uses the probabilities alone. Subtract 1 from that of each true class."""
    return objective(X, y, lam)(W), probabilities(X @ W.T).T @ X + lam * W


@softmax_objective.mistake("gradient")
def repeated_labels_counted_once(W, X, y, lam):
    """An update such as gradient[y] -= X keeps only one row for each repeated label. Subtract 1
    in the table of probabilities instead, and then multiply by X.
    """
    gradient = probabilities(X @ W.T).T @ X + lam * W
    gradient[y] -= X
    return objective(X, y, lam)(W), gradient


@softmax_objective.mistake("gradient")
def loss_gradient_sign_flipped(W, X, y, lam):
    """The loss's gradient has the wrong sign. It uses predicted minus observed, P - Y."""
    return objective(X, y, lam)(W), -slope(W, X, y, -lam)


@softmax_objective.mistake("gradient")
def penalty_gradient_missing(W, X, y, lam):
    """The gradient leaves out the penalty. Each term of the value adds its own gradient."""
    return objective(X, y, lam)(W), slope(W, X, y, 0)


@softmax_objective.mistake("gradient")
def penalty_gradient_doubled(W, X, y, lam):
    """The penalty's gradient is doubled. Its factor 1/2 cancels the exponent."""
    return objective(X, y, lam)(W), slope(W, X, y, 2 * lam)


def breaks_without_last_class():
    W, X = np.array([[1.0], [0.0], [2.0]]), np.array([[1.0], [-1.0], [2.0]])

    def is_right(y):
        try:
            found = softmax_objective(W, X, y, 2.0)
        except Failure:
            return False
        return all(map(np.allclose, found, both(W, X, y, 2.0)))

    return is_right(np.array([2, 0, 1])) and not is_right(np.array([1, 0, 1]))


@softmax_objective.mistake("the-objective", symptom=breaks_without_last_class)
def classes_counted_from_y(W, X, y, lam):
    """You count the classes in y, which may lack some. There is one for each row of W."""
    return objective(X, y, lam)(W), (
        probabilities(X @ W.T) - np.eye(y.max() + 1)[y]
    ).T @ X + lam * W


def loss_of_hopeless_example(gap):
    """The learner's value where it should be about `gap`, although no score is above 0."""
    W = np.array([[0.0], [-gap]])
    return softmax_objective.unchecked(W, np.ones((1, 1)), np.array([1]), 0.0)[0]


def value_capped():
    is_right = np.isclose(loss_of_hopeless_example(3.0), np.logaddexp(0, 3), rtol=1e-4)
    return is_right and 3 < loss_of_hopeless_example(1000.0) < 999


@softmax_objective.mistake("avoiding-overflow", symptom=value_capped)
def loss_capped(W, X, y, lam):
    """You clip or add a small number, which caps the loss. Take the logarithm on paper: the loss
    is the log of the sum of the exponentials, minus the true class's score.
    """
    return value_from(probabilities(X @ W.T) + 1e-12, W, y, lam), slope(W, X, y, lam)


@softmax_objective.mistake("avoiding-overflow")
def log_of_rounded_probability(W, X, y, lam):
    """A probability rounds to 0 before you take its log. Take the logarithm on paper: the loss is
    the log of the sum of the exponentials, minus the true class's score.
    """
    return value_from(probabilities(X @ W.T), W, y, lam), slope(W, X, y, lam)


@log_of_rounded_probability.also
def with_one_hot_labels(W, X, y, lam):
    terms = np.eye(len(W))[y] * np.log(probabilities(X @ W.T))
    return penalty(W, lam) - terms.sum(), slope(W, X, y, lam)


@log_of_rounded_probability.also
def with_math_log(W, X, y, lam):
    chances = probabilities(X @ W.T)[np.arange(len(y)), y]
    return penalty(W, lam) - sum(map(math.log, chances)), slope(W, X, y, lam)


@softmax_objective.mistake("avoiding-overflow")
def exponential_overflows(W, X, y, lam):
    """The exponentials overflow or all vanish. Subtract each row's largest score first."""
    P = after_subtracting(0, X @ W.T)
    return value_from(P, W, y, lam), (P - np.eye(len(W))[y]).T @ X + lam * W


def unshifted_value(W, X, y, lam):
    return np.log(np.exp(X @ W.T).sum(axis=1)).sum() - np.sum(X * W[y]) + penalty(W, lam)


exponential_overflows.also(with_value(unshifted_value))
exponential_overflows.also(
    lambda *point: (unshifted_value(*point), exponential_overflows.versions[0](*point)[1])
)


@softmax_objective.mistake("avoiding-overflow")
def one_shift_for_all_rows(W, X, y, lam):
    """You subtract the largest of all the scores, so the exponentials of a row far below it all
    vanish. Subtract each row's own.
    """
    Z = X @ W.T - np.max(X @ W.T)
    logs, true = Z - np.log(np.exp(Z).sum(axis=1, keepdims=True)), np.eye(len(W))[y]
    return penalty(W, lam) - logs[true == 1].sum(), (np.exp(logs) - true).T @ X + lam * W


@fit_softmax.mistake("the-objective")
def lam_times_n(X, y, k, lam):
    """The penalty is n times too strong, as if the loss were a mean. It is a sum."""
    return optimum(X, y, k, len(y) * lam)


@fit_softmax.mistake("gradient")
def lam_off_by_two(X, y, k, lam):
    """The penalty is off by a factor of 2. Its gradient is lam * W."""
    return optimum(X, y, k, 2 * lam)


lam_off_by_two.also(lambda X, y, k, lam: optimum(X, y, k, lam / 2))


@fit_softmax.mistake("the-idea")
def one_vs_all_instead(X, y, k, lam):
    """You fit a logistic regression for each class. Here all the rows of W are trained together."""
    return np.array([logistic.optimum(X, np.where(y == c, 1.0, -1.0), lam) for c in range(k)])


@fit_softmax.mistake("task")
def rows_counted_from_y(X, y, k, lam):
    """You count the classes in y, which may lack some. W has k rows."""
    return optimum(X, y, y.max() + 1, lam)


@fit_softmax.mistake("the-objective")
def absent_class_not_fitted(X, y, k, lam):
    """You leave the weights of a class with no examples at 0. It still takes probability from the
    others, so fit all k rows.
    """
    present, labels = np.unique(y, return_inverse=True)
    return np.eye(k)[:, present] @ optimum(X, labels, len(present), lam)


def pins_a_row():
    W = fit_softmax(np.eye(3), np.arange(3), 3, 2.0)
    return W.any(axis=1).sum() == 2


@fit_softmax.mistake("shift-invariance", symptom=pins_a_row)
def one_row_held_at_zero(X, y, k, lam):
    """You hold one class's weights at 0. That is harmless only without a penalty: fit all k."""
    W = optimum(X, y, k, lam)
    return W - W[-1]


@fit_softmax.mistake("fitting")
def left_flat(X, y, k, lam):
    """You return the solver's flat vector. Reshape it to (k, d)."""
    return optimum(X, y, k, lam).ravel()


def descend(X, y, k, lam, step, steps):
    W = np.zeros((k, X.shape[1]))
    for _ in range(steps):
        W -= step * slope(W, X, y, lam)
    return W


def short_of_the_minimum(X, y, k, lam):
    """Right where the problem is easy, and on the way there where it is hard."""
    easy = np.eye(3), np.arange(3), 3, 20.0
    if not np.allclose(fit_softmax(*easy), optimum(*easy), rtol=0.01):
        return False
    return falls_short(fit_softmax(X, y, k, lam), optimum(X, y, k, lam), objective(X, y, lam))


@fit_softmax.mistake("fitting", symptom=short_of_the_minimum)
def stops_too_early(X, y, k, lam):
    """The solver heads the right way but stops short. Take more or larger steps, and stop only
    when the gradient is tiny.
    """
    return descend(X, y, k, lam, 1 / (np.linalg.norm(X, 2) ** 2 / 2 + lam), 30)


def as_logistic(X, y, lam):
    W = np.asarray(fit_softmax.unchecked(X, (y > 0).astype(int), 2, 2 * lam))
    return W[1] - W[0]


@fit_softmax.mistake("fitting", symptom=lambda: overshoots(as_logistic))
def steps_too_large(X, y, k, lam):
    """The steps overshoot, so the weights swing or blow up. The safe size depends on X and on lam:
    it is 1 / L, with L = np.linalg.norm(X, 2) ** 2 / 2 + lam.
    """
    return descend(X, y, k, lam, 0.3, 200)
