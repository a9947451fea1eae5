import math

import numpy as np

from mlkata.kit import close

from .test_classification_losses import (
    errors,
    half_squares,
    hinge_loss,
    hinges,
    logistic_loss,
    margins,
    squared_loss,
    surprises,
    zero_one_loss,
)


@margins.mistake("the-margin")
def label_left_out(w, X, y):
    """You return the scores. Multiply each by its label, so that positive means right."""
    return X @ w


@margins.mistake("the-margin")
def score_reduced_to_sign(w, X, y):
    """You keep only the sign of the score. The margin also says how right the prediction is."""
    return y * np.sign(X @ w)


score_reduced_to_sign.also(lambda w, X, y: y * np.where(X @ w > 0, 1, -1))
score_reduced_to_sign.also(lambda w, X, y: y * np.where(X @ w >= 0, 1, -1))


def labels_scale_the_columns():
    w, X, y = np.array([1.0, 10.0]), np.array([[1.0, 2.0], [3.0, 4.0]]), np.array([1.0, -1.0])
    return close(margins(w, X, y), X @ (y * w))


@margins.mistake("the-margin", symptom=labels_scale_the_columns)
def brackets_missing(w, X, y):
    """Python reads y * X @ w as (y * X) @ w, which pairs labels with columns. Bracket X @ w."""
    return y * X @ w


@margins.mistake("the-margin")
def divided_by_length(w, X, y):
    """You divide by the length of w, which gives a distance. Here the score is used as it is."""
    return y * (X @ w) / np.linalg.norm(w)


@margins.mistake("the-margin")
def margins_added_up(w, X, y):
    """You combine y and the scores with @, which adds the margins up. Use * to keep one each."""
    return y @ X @ w


@margins.mistake("the-margin")
def residual_returned(w, X, y):
    """You subtract score and label, as in regression. A margin is their product."""
    return X @ w - y


residual_returned.also(lambda w, X, y: y - X @ w)


@zero_one_loss.mistake("the-0-1-loss")
def zero_margin_counted_right(m):
    """A margin of exactly 0 must cost a full 1. Otherwise w = 0 would be a perfect classifier."""
    return m < 0


zero_margin_counted_right.also(lambda m: (1 - np.sign(m)) / 2)


@zero_one_loss.mistake("the-0-1-loss")
def right_answers_counted(m):
    """You give 1 to the right answers. A loss gives it to the wrong ones."""
    return m > 0


right_answers_counted.also(lambda m: m >= 0)


@zero_one_loss.mistake("the-0-1-loss")
def threshold_at_one(m):
    """You compare the margin with 1, as the hinge does. Any positive margin is a right answer."""
    return m < 1


threshold_at_one.also(lambda m: m <= 1)


def charges_only_tiny_margins():
    return zero_one_loss(np.array([-1.0, 0.0, 1e-300, 0.01])).tolist() == [1, 1, 1, 0]


@zero_one_loss.mistake("the-0-1-loss", symptom=charges_only_tiny_margins)
def tiny_margin_counted_wrong(m):
    """You treat a tiny positive margin as 0. It is a right answer, so compare with 0 exactly."""
    return m < 1e-9


@zero_one_loss.mistake("task")
def errors_added_up(m):
    """You return a sum or a mean. Return one loss for each margin."""
    return errors(m).sum()


errors_added_up.also(lambda m: errors(m).mean())


@squared_loss.mistake("the-squared-loss")
def half_missing(m):
    """The factor 1/2 is missing. Squared error always carries one in this course."""
    return 2 * half_squares(m)


@squared_loss.mistake("the-squared-loss")
def centred_on_wrong_margin(m):
    """The loss is smallest at the wrong margin. A score equal to its label has margin 1."""
    return half_squares(m + 1)


centred_on_wrong_margin.also(lambda m: half_squares(-m))


@squared_loss.mistake("the-squared-loss")
def squared_hinge_instead(m):
    """You stop charging above a margin of 1, which is the squared hinge. This loss goes on."""
    return hinges(m) ** 2 / 2


@hinge_loss.mistake("the-hinge-loss")
def one_left_out(m):
    """You compute max(0, -m), which w = 0 would minimise. The hinge asks for a margin of 1."""
    return hinges(m + 1)


@hinge_loss.mistake("the-hinge-loss")
def not_floored_at_zero(m):
    """Margins above 1 do not cost 0. Take np.maximum of 0 and 1 - m."""
    return 1 - m


not_floored_at_zero.also(lambda m: np.abs(1 - m))


@hinge_loss.mistake("the-hinge-loss")
def largest_loss_only(m):
    """You take the largest entry, as np.max does. np.maximum compares entry by entry."""
    return np.max(1 - m, 0)


largest_loss_only.also(lambda m: hinges(m).max())


@hinge_loss.mistake("the-hinge-loss")
def only_errors_charged(m):
    """You charge only the wrong answers. A right one with a margin below 1 costs 1 - m too."""
    return hinges(m) * (m <= 0)


only_errors_charged.also(lambda m: hinges(m) * (m < 0))


@hinge_loss.mistake("the-hinge-loss")
def hinge_mirrored(m):
    """The loss rises with the margin, so right answers are punished. It uses 1 - m."""
    return hinges(-m)


hinge_mirrored.also(lambda m: hinges(2 - m))


def caps_the_hinge():
    mild, extreme = hinge_loss(np.array([-3.0, -1e100]))
    return mild == 4 and 4 <= extreme < 1e99


@hinge_loss.mistake("the-hinge-loss", symptom=caps_the_hinge)
def hinge_capped(m):
    """You put an upper limit on the loss. It has a floor of 0, but no ceiling."""
    return np.clip(1 - m, 0, 1e6)


@logistic_loss.mistake("the-logistic-loss")
def exponent_sign_flipped(m):
    """The exponent has the wrong sign, so right answers are punished. It is exp(-m)."""
    return surprises(-m)


@logistic_loss.mistake("the-logistic-loss")
def wrong_base(m):
    """The logarithm is to base 2 or 10. Use the natural one."""
    return surprises(m) / np.log(2)


wrong_base.also(lambda m: surprises(m) / np.log(10))


@logistic_loss.mistake("avoiding-overflow")
def one_added_twice(m):
    """The constant inside the logarithm is not 1. np.log1p adds the 1 itself, and np.logaddexp
    takes exponents, so its 1 is written as 0.
    """
    return np.logaddexp(1, -m)


one_added_twice.also(lambda m: np.log1p(1 + np.exp(-m)))


@logistic_loss.mistake("avoiding-overflow")
def linear_part_missing(m):
    """With exp(-|m|) in the logarithm, a negative margin still needs its -m: add max(0, -m)."""
    return surprises(np.abs(m))


@logistic_loss.mistake("avoiding-overflow")
def exponential_overflows(m):
    """The exponential overflows at a large negative margin. np.logaddexp(0, -m) does not."""
    return np.log(1 + np.exp(-m))


exponential_overflows.also(lambda m: [math.log(1 + math.exp(-margin)) for margin in m])


def understates_large_losses():
    mild, extreme = logistic_loss(np.array([-3.0, -1e6]))
    return np.isclose(mild, np.logaddexp(0, 3), rtol=1e-3) and 3 < extreme < 9e5


@logistic_loss.mistake("avoiding-overflow", symptom=understates_large_losses)
def loss_capped(m):
    """You clip, or add a small number, which caps the loss. A margin of -1,000 costs 1,000."""
    return surprises(np.clip(m, -500, 500))


loss_capped.also(lambda m: -np.log(1 / (1 + np.exp(-m)) + 1e-15))


def is_rounded_in_the_tails():
    m = np.array([-10.5, -7.5, -5.5, 5.5, 7.5, 10.5, 12.5, -3, 3, -1000])
    found = logistic_loss(m)
    is_exact, is_rounded = np.isclose(found, surprises(m), 1e-7, 1e-7), found == np.maximum(0, -m)
    return close(found[-1], 1000) and (is_exact | is_rounded).all() and 2 < is_exact.sum() < len(m)


@logistic_loss.mistake("avoiding-overflow", symptom=is_rounded_in_the_tails)
def shortcut_too_early(m):
    """You switch to 0 or to -m while the loss is still measurably larger. np.logaddexp(0, -m)
    needs no switch.
    """
    return np.where(np.abs(m) > 10, np.maximum(0, -m), surprises(m))
