import numpy as np

from checks.shared.base_learners import fit_weighted_stump
from mlkata.kit import close, samples

from .test_adaboost import (
    barely_better_than_chance,
    best_alpha,
    calls_of_fit,
    fit_adaboost,
    history,
    learner_weight,
    problems,
    queries,
    reweight,
    right_score,
    shrinking_errors,
    updated,
)


@learner_weight.mistake("learner-weight")
def half_missing(error):
    """The factor 1/2 is missing. The slope is zero where exp(2 * alpha) equals the odds."""
    return 2 * best_alpha(error)


@learner_weight.mistake("learner-weight")
def odds_upside_down(error):
    """The ratio is upside down. A small error should give a large positive alpha."""
    return -best_alpha(error)


@learner_weight.mistake("learner-weight")
def wrong_base(error):
    """The logarithm has the wrong base. Undoing exp takes the natural one, np.log."""
    return best_alpha(error) / np.log(2)


wrong_base.also(lambda error: best_alpha(error) / np.log(10))


@learner_weight.mistake("learner-weight")
def brackets_missing(error):
    """The brackets are misplaced. Take the logarithm of the whole ratio (1 - error) / error."""
    return np.log(1 - error) / error / 2


brackets_missing.also(lambda error: np.log(1 - error / error) / 2)


def wrong_only_near_zero():
    is_right = all(close(learner_weight(e), best_alpha(e), 1e-3) for e in (0.1, 0.3, 0.8))
    return is_right and learner_weight(1e-12) < best_alpha(1e-12) - 1e-5


@learner_weight.mistake("a-perfect-learner", symptom=wrong_only_near_zero)
def error_clipped(error):
    """You clip the error or add an epsilon, which caps alpha. The error here is never 0."""
    return best_alpha(max(error, 1e-10))


error_clipped.also(lambda error: np.log((1 - error) / (error + 1e-10)) / 2)


@learner_weight.mistake("learner-weight")
def never_negative(error):
    """Your alpha is never negative. Above an error of 1/2 it must be, to reverse the votes."""
    return max(best_alpha(error), 0)


never_negative.also(lambda error: abs(best_alpha(error)))


@reweight.mistake("reweighting")
def not_normalised(weights, y, predictions, alpha):
    """The new weights are not divided by their own sum."""
    return weights * np.exp(-alpha * y * predictions)


not_normalised.also(lambda weights, y, h, alpha: weights * np.exp(2 * alpha * (y != h)))


@reweight.mistake("reweighting")
def only_errors_raised(weights, y, predictions, alpha):
    """Only one group is rescaled. The mistakes go up by exp(alpha), and the rest must also go down
    by it.
    """
    return updated(weights, y, predictions, alpha / 2)


@reweight.mistake("reweighting")
def right_answers_raised(weights, y, predictions, alpha):
    """The examples that were right gain weight. The exponent needs its minus sign."""
    return updated(weights, y, predictions, -alpha)


@reweight.mistake("reweighting")
def old_weights_forgotten(weights, y, predictions, alpha):
    """The old weights are left out. Multiply them by the factors: they remember earlier rounds."""
    return updated(np.ones(len(y)), y, predictions, alpha)


@reweight.mistake("reweighting")
def dot_product_in_exponent(weights, y, predictions, alpha):
    """The weights do not change. Each example needs its own factor: use *, not a dot product."""
    return weights


def wrong_only_for_tiny_weights():
    def is_right(light, alpha):
        arguments = np.array([1 - light, light]), np.ones(2), np.ones(2) * [1, -1], alpha
        return close(reweight(*arguments), updated(*arguments), scale=updated(*arguments))

    all_right = reweight(np.full(2, 0.5), np.ones(2), np.ones(2), 20.0)
    is_accurate = is_right(1e-15, -20.0) and close(all_right, [0.5, 0.5])
    return is_right(0.3, 1.0) and is_right(0.3, -1.0) and not is_accurate


@reweight.mistake("reweighting", symptom=wrong_only_for_tiny_weights)
def small_constant_added(weights, y, predictions, alpha):
    """A floor or a small constant swamps tiny weights. Their sum is never 0, so leave it out."""
    scaled = weights * np.exp(-alpha * y * predictions)
    return scaled / (scaled.sum() + 1e-12)


small_constant_added.also(lambda *arguments: updated(*arguments).clip(min=1e-16))


def boosted(
    fit,
    X,
    y,
    rounds,
    error_of=np.dot,
    alpha_of=best_alpha,
    update=updated,
    combine=np.dot,
    if_perfect=lambda alphas: np.append(0 * np.array(alphas), 1),
    is_done=lambda margins: False,
):
    """AdaBoost with any of its parts replaced. `if_perfect` gives the final alphas."""
    weights, margins, alphas, models = np.full(len(y), 1 / len(y)), 0, [], []
    for _ in range(rounds):
        models.append(fit(X, y, weights))
        predictions = models[-1](X)
        if if_perfect and (predictions == y).all():
            alphas = if_perfect(alphas)
            break
        alphas.append(alpha_of(error_of(weights, predictions != y)))
        weights = update(weights, y, predictions, alphas[-1])
        margins = margins + alphas[-1] * y * predictions
        if is_done(margins):
            break
    return lambda X_new: combine(np.array(alphas), np.array([predict(X_new) for predict in models]))


@fit_adaboost.mistake("learner-weight")
def error_not_weighted(fit, X, y, rounds):
    """You count the mistakes. A model's error is their total weight in that round."""
    return boosted(fit, X, y, rounds, error_of=lambda weights, wrong: wrong.mean())


@fit_adaboost.mistake("learner-weight")
def error_divided_by_n(fit, X, y, rounds):
    """The error is divided by n. The weights already sum to 1, so just add up the wrong ones."""
    return boosted(fit, X, y, rounds, error_of=lambda weights, wrong: np.mean(weights * wrong))


@fit_adaboost.mistake("reweighting")
def weights_never_updated(fit, X, y, rounds):
    """Every round uses the first weights, and so fits the same model. Keep the new weights."""
    return boosted(fit, X, y, rounds, update=lambda weights, *_: weights)


@fit_adaboost.mistake("reweighting")
def half_the_update(fit, X, y, rounds):
    """Only the mistakes are rescaled, by exp(alpha). The rest must also shrink by that factor."""
    return boosted(fit, X, y, rounds, update=lambda w, y, h, alpha: updated(w, y, h, alpha / 2))


def zigzag(rounds):
    return fit_weighted_stump, np.arange(5.0)[:, None], np.array([1.0, 1, -1, 1, -1]), rounds


def weights_do_not_sum_to_one():
    return not all(close(weights.sum(), 1) for _, _, weights in calls_of_fit(*zigzag(2)))


@fit_adaboost.mistake("reweighting", symptom=weights_do_not_sum_to_one)
def weights_not_normalised(fit, X, y, rounds):
    """The weights that fit gets do not sum to 1. Start at 1/n, and normalise after each round."""
    return boosted(fit, X, y, rounds, update=lambda w, y, h, alpha: w * np.exp(-alpha * y * h))


@fit_adaboost.mistake("the-ensemble")
def sign_returned(fit, X, y, rounds):
    """You return the sign of the score. Return the score itself, whose size is the confidence."""
    return boosted(fit, X, y, rounds, combine=lambda alphas, each: np.sign(alphas @ each))


@fit_adaboost.mistake("the-ensemble")
def votes_not_weighted(fit, X, y, rounds):
    """The models count equally. Multiply each one's prediction by its alpha."""
    return boosted(fit, X, y, rounds, combine=lambda alphas, each: each.sum(axis=0))


@fit_adaboost.mistake("the-ensemble")
def only_the_last_model(fit, X, y, rounds):
    """Only the last model counts. Store each pair (alpha, model) in a list: a function made in a
    loop sees only the loop's last values.
    """
    return boosted(fit, X, y, rounds, combine=lambda alphas, each: alphas[-1] * each[-1])


only_the_last_model.also(
    lambda *arguments: boosted(*arguments, combine=lambda a, each: len(a) * a[-1] * each[-1])
)


@fit_adaboost.mistake("the-ensemble")
def score_normalised(fit, X, y, rounds):
    """The score is divided by the number of models or by their total alpha. Leave it as a sum."""
    return boosted(fit, X, y, rounds, combine=lambda alphas, each: alphas @ each / alphas.sum())


score_normalised.also(
    lambda *arguments: boosted(*arguments, combine=lambda a, each: a @ each / len(a))
)


def is_right_on(*cases):
    return all(
        close(fit_adaboost(*case)(queries(case[1])), right_score(*case)(queries(case[1])))
        for case in cases
    )


def ordinary_cases():
    return [tuple(case.values()) for case in samples(problems, 5)]


def handles_perfect_model():
    """Whether it does so in the first round, where it may also raise an error or give NaN."""
    X, y = np.array([[0.0], [1.0]]), np.array([1.0, -1.0])
    try:
        return is_right_on((fit_weighted_stump, X, y, 2))
    except AssertionError:
        return False


@fit_adaboost.mistake(
    "a-perfect-learner",
    symptom=lambda: is_right_on(*ordinary_cases()) and not handles_perfect_model(),
)
def perfect_learner_mishandled(fit, X, y, rounds):
    """A model without mistakes has an infinite alpha. Test for that case before you divide, and
    return the model itself.
    """
    return boosted(fit, X, y, rounds, if_perfect=None)


perfect_learner_mishandled.also(
    lambda *arguments: boosted(*arguments, if_perfect=lambda alphas: [*alphas, 0])
)
perfect_learner_mishandled.also(
    lambda *arguments: boosted(*arguments, if_perfect=lambda alphas: [*alphas, best_alpha(1e-10)])
)


@fit_adaboost.mistake("a-perfect-learner")
def earlier_models_kept(fit, X, y, rounds):
    """The earlier models stay beside the perfect one, and could outvote it. Return it alone."""
    return boosted(fit, X, y, rounds, if_perfect=lambda alphas: [*alphas, 1])


def stops_without_a_perfect_model():
    """The rounds that it does run have the right weights."""

    def is_cut_short(case):
        given, wanted = calls_of_fit(*case), history(*case)
        pairs = zip(given, wanted, strict=False)
        is_right = all(close(np.sort(call[2]), np.sort(right[0])) for call, right in pairs)
        return is_right and len(given) < len(wanted)

    cases = zigzag(12), barely_better_than_chance()
    return is_right_on(zigzag(2)) and any(map(is_cut_short, cases))


@fit_adaboost.mistake("the-ensemble", symptom=stops_without_a_perfect_model)
def stops_too_early(fit, X, y, rounds):
    """It stops before the rounds are over. Go on even if the error is near 1/2 or the ensemble
    fits every row, and stop only for a single model without mistakes.
    """
    return boosted(fit, X, y, rounds, is_done=lambda margins: (margins > 0).all())


def wrong_only_for_tiny_errors():
    is_right = is_right_on(*ordinary_cases(), zigzag(12)) and handles_perfect_model()
    return is_right and not is_right_on(shrinking_errors())


@fit_adaboost.mistake("a-perfect-learner", symptom=wrong_only_for_tiny_errors)
def tiny_error_altered(fit, X, y, rounds):
    """A tiny error is clipped, padded or taken for zero. Only an error of 0 is special."""
    return boosted(fit, X, y, rounds, alpha_of=lambda error: best_alpha(max(error, 1e-5)))


tiny_error_altered.also(
    lambda *arguments: boosted(*arguments, alpha_of=lambda error: best_alpha(max(error, 1e-10)))
)
