import numpy as np

from mlkata.kit import close, samples

from .test_naive_bayes import (
    bernoulli,
    bernoulli_log_posterior,
    gaussian,
    gaussian_log_posterior,
    joint,
    log_normalize,
    multinomial,
    multinomial_log_posterior,
    normal,
    normalised,
    posterior,
)

LOGS = "working-with-logarithms"


def unshifted(scores):
    return scores - np.log(np.exp(scores).sum(axis=1, keepdims=True))


def through_probabilities(scores):
    return np.log(np.exp(normalised(scores)))


@log_normalize.mistake(LOGS)
def no_shift(scores):
    """You exponentiate scores that are far from 0, which gives 0 or infinity. Subtract each row's
    own maximum first.
    """
    return unshifted(scores)


no_shift.also(lambda scores: np.log(np.exp(scores) / np.exp(scores).sum(axis=1, keepdims=True)))


def normalises(*levels):
    """Whether log_normalize is right for a table with one row near each level."""
    scores = np.add.outer(levels, [0.0, 1.0])
    return not log_normalize.raises(scores) and close(
        log_normalize.unchecked(scores), normalised(scores)
    )


@log_normalize.mistake(
    LOGS, symptom=lambda: normalises(-2000) and normalises(2000) and not normalises(-2000, 2000)
)
def one_shift_for_all_rows(scores):
    """You subtract the maximum of the whole table, so rows far below it round to 0. Subtract each
    row's own maximum, with axis=1 and keepdims=True.
    """
    return unshifted(scores - scores.max())


@log_normalize.mistake(LOGS, symptom=lambda: normalises(0, 2000) and not normalises(-2000))
def negative_rows_not_shifted(scores):
    """A row that is far below 0 is not shifted. If you search for its maximum, start from its first
    score and not from 0.
    """
    return unshifted(scores - scores.max(axis=1, keepdims=True, initial=0))


@log_normalize.mistake(LOGS)
def log_of_rounded_probability(scores):
    """You form the probabilities and then take logarithms, but tiny ones have rounded to 0.
    Subtract the logarithm of the total from the shifted scores instead.
    """
    return through_probabilities(scores)


def lifts_only_distant_scores():
    near, far = (log_normalize(np.array([[0.0, -gap]])) for gap in (1, 5000))
    return close(near, normalised(np.array([[0.0, -1]])), 1e-4) and -750 < far[0, 1] < -9


@log_normalize.mistake(LOGS, symptom=lifts_only_distant_scores)
def probability_kept_from_zero(scores):
    """You keep the probabilities from 0 with a small number, so all very low scores look alike.
    Subtract the logarithm of the total from the shifted scores instead.
    """
    return np.log(np.exp(normalised(scores)) + 1e-300)


@log_normalize.mistake(LOGS)
def wrong_axis(scores):
    """You normalise the columns or the whole table. Each row needs its own total: use axis=1."""
    return normalised(scores.T).T


wrong_axis.also(lambda scores: scores - np.logaddexp.reduce(scores.ravel()))


@log_normalize.mistake(LOGS)
def shift_not_undone(scores):
    """You shift the scores inside the sum but not outside it. Use the shifted scores in both."""
    return normalised(scores) + scores.max(axis=1, keepdims=True)


@log_normalize.mistake(LOGS)
def axis_dropped(scores):
    """The rows' maxima or totals have shape (m,), so they line up with the columns. Pass
    keepdims=True.
    """
    return scores - np.logaddexp.reduce(scores, axis=1)


axis_dropped.also(lambda scores: normalised(scores - scores.max(axis=1)))


@axis_dropped.also
def dropped_twice(scores):
    shifted = scores - scores.max(axis=1)
    return shifted - np.logaddexp.reduce(shifted, axis=1)


@log_normalize.mistake(LOGS)
def probabilities_instead_of_logs(scores):
    """You return probabilities. Return their logarithms."""
    return np.exp(normalised(scores))


def shared_mistakes(function, model):
    """The mistakes in Bayes' rule, which are the same for every kind of feature."""

    def right(*arguments):
        return posterior(model, *arguments)

    def with_prior(prior, X, y, *rest):
        return normalised(joint(model, X, y, *rest) - np.log(np.bincount(y)) + prior)

    @function.mistake("bayes-rule")
    def not_normalised(*arguments):
        """You return the log prior plus the log-likelihood. Normalise each row as well."""
        return joint(model, *arguments)

    @function.mistake("bayes-rule")
    def probabilities_returned(*arguments):
        """You return probabilities. Return their logarithms."""
        return np.exp(right(*arguments))

    @function.mistake("bayes-rule")
    def normalised_over_rows(*arguments):
        """You normalise over the new rows. Normalise each row over the classes, along axis 1."""
        return normalised(joint(model, *arguments).T).T

    normalised_over_rows.also(
        lambda *a: joint(model, *a) - np.logaddexp.reduce(joint(model, *a).ravel())
    )

    @function.mistake("bayes-rule")
    def prior_missing(*arguments):
        """You leave out the prior. Add log(n_c / n) to the score of each class."""
        return with_prior(0, *arguments)

    @function.mistake("bayes-rule")
    def prior_without_log(X, y, *rest):
        """You add the prior itself to a logarithm. Add the logarithm of the prior."""
        return with_prior(np.bincount(y) / len(y), X, y, *rest)

    @function.mistake("bayes-rule")
    def prior_for_each_feature(X, y, *rest):
        """You add the log prior once for each feature. Add it once, after summing over them."""
        return with_prior(X.shape[1] * np.log(np.bincount(y)), X, y, *rest)

    @function.mistake("bayes-rule")
    def features_averaged(X, *rest):
        """You average the log-likelihoods of the features. Add them up."""
        return posterior(lambda *arguments: model(*arguments) / X.shape[1], X, *rest)

    @function.mistake("bayes-rule")
    def prior_smoothed(X, y, X_new, *alpha):
        """You smooth the prior. It is the plain share n_c / n."""
        return with_prior(np.log(np.bincount(y) + (alpha or 1)), X, y, X_new, *alpha)

    @function.mistake("bayes-rule")
    def classes_in_order_of_appearance(X, y, *rest):
        """Your columns follow the order in which the labels appear. Column c is for class c."""
        return right(X, y, *rest)[:, list(dict.fromkeys(y))]

    def fails_only_where_probabilities_vanish(X, y, X_new, *alpha):
        result, want = function.unchecked(X, y, X_new, *alpha), right(X, y, X_new, *alpha)
        if joint(model, X, y, X_new, *alpha).min() > -700:
            return None if close(result, want) else False
        return not np.isfinite(result).all() or None

    def without_alpha(X, y, X_new):
        return fails_only_where_probabilities_vanish(X, y, X_new)

    def with_alpha(X, y, X_new, alpha):
        return fails_only_where_probabilities_vanish(X, y, X_new, alpha)

    @function.mistake(LOGS, symptom=with_alpha if "alpha" in function.parameters else without_alpha)
    def underflow(*arguments):
        """A probability has rounded to 0. Add logarithms instead of multiplying, and stay with
        logarithms to the end, as log_normalize does.
        """
        return unshifted(joint(model, *arguments))

    underflow.also(lambda *arguments: through_probabilities(joint(model, *arguments)))


shared_mistakes(bernoulli_log_posterior, bernoulli)
shared_mistakes(multinomial_log_posterior, multinomial)
shared_mistakes(gaussian_log_posterior, gaussian)


def smoothing_mistakes(function, model, padded_model):
    @function.mistake("laplace-smoothing")
    def alpha_ignored(X, y, X_new, alpha):
        """Your smoothing does not depend on alpha. Add it to every count."""
        return posterior(model, X, y, X_new, 1)

    alpha_ignored.also(lambda X, y, X_new, alpha: posterior(model, X, y, X_new, 0))

    def lifts_only_tiny_probabilities():
        y = np.arange(40) % 2
        X = np.eye(2)[y]
        (usual, want), (tiny, want_tiny) = (
            (function(X, y, X[:1], alpha), posterior(model, X, y, X[:1], alpha))
            for alpha in (0.5, 1e-7)
        )
        return close(usual, want, 1e-3) and tiny[0, 1] > want_tiny[0, 1] + 1e-5

    @function.mistake("laplace-smoothing", symptom=lifts_only_tiny_probabilities)
    def theta_kept_from_zero(X, y, X_new, alpha):
        """You clip theta or alpha, or add a small number inside the logarithm. That is wrong when
        alpha is tiny. Smoothing already keeps theta away from 0 and 1, so use it as it is.
        """
        return posterior(padded_model, X, y, X_new, alpha)

    theta_kept_from_zero.also(lambda X, y, Z, alpha: posterior(model, X, y, Z, max(alpha, 1e-5)))
    return alpha_ignored


def padded_bernoulli(rows, X_new, alpha):
    theta = (rows.sum(axis=0) + alpha) / (len(rows) + 2 * alpha)
    return np.log(np.where(X_new, theta, 1 - theta) + 1e-9).sum(axis=1)


def padded_multinomial(rows, X_new, alpha):
    counts = rows.sum(axis=0) + alpha
    return X_new @ np.log(counts / counts.sum() + 1e-9)


smoothing_mistakes(bernoulli_log_posterior, bernoulli, padded_bernoulli).also(
    lambda X, y, X_new, alpha: bernoulli_with(X, y, X_new, 0, 0)
)
smoothing_mistakes(multinomial_log_posterior, multinomial, padded_multinomial)


def bernoulli_with(X, y, X_new, above, below, absent=lambda theta: np.log(1 - theta)):
    """`above` and `below` are what smoothing adds to the two sides of the fraction."""

    def model(rows, X_new):
        theta = (rows.sum(axis=0) + above) / (len(rows) + below)
        return X_new @ np.log(theta) + (1 - X_new) @ absent(theta)

    return posterior(model, X, y, X_new)


@bernoulli_log_posterior.mistake("bernoulli-features")
def absent_features_ignored(X, y, X_new, alpha):
    """You count only the features that are 1. Each 0 is evidence too, with factor 1 - theta."""
    return bernoulli_with(X, y, X_new, alpha, 2 * alpha, absent=np.zeros_like)


@bernoulli_log_posterior.mistake("bernoulli-features")
def one_minus_log(X, y, X_new, alpha):
    """You use 1 - log(theta) for an absent feature. It is log(1 - theta)."""
    return bernoulli_with(X, y, X_new, alpha, 2 * alpha, absent=lambda theta: 1 - np.log(theta))


@bernoulli_log_posterior.mistake("laplace-smoothing")
def wrong_number_of_values(X, y, X_new, alpha):
    """The denominator of theta is wrong. Add 2 * alpha, because a feature has two values, however
    many classes and features there are.
    """
    return bernoulli_with(X, y, X_new, alpha, (y.max() + 1) * alpha)


wrong_number_of_values.also(lambda X, y, Z, a: bernoulli_with(X, y, Z, a, X.shape[1] * a))
wrong_number_of_values.also(lambda X, y, Z, a: bernoulli_with(X, y, Z, a, a))
wrong_number_of_values.also(lambda X, y, Z, a: bernoulli_with(X, y, Z, a, 2))


@bernoulli_log_posterior.mistake("bernoulli-features")
def divided_by_all_rows(X, y, X_new, alpha):
    """You divide each count by n. Divide by n_c, the number of rows of that class."""

    def model(rows, X_new):
        theta = (rows.sum(axis=0) + alpha) / (len(X) + 2 * alpha)
        return np.log(np.where(X_new, theta, 1 - theta)).sum(axis=1)

    return posterior(model, X, y, X_new)


def multinomial_with(X, y, X_new, alpha, denominator):
    def model(rows, X_new):
        return X_new @ np.log((rows.sum(axis=0) + alpha) / denominator(rows))

    return posterior(model, X, y, X_new)


@multinomial_log_posterior.mistake("word-counts")
def divided_by_word_totals(X, y, X_new, alpha):
    """Every class gets the same denominator, as it does if you add up over the classes. Divide by
    each class's own total of words.
    """
    return multinomial_with(X, y, X_new, alpha, lambda rows: X.sum(axis=0) + alpha)


@multinomial_log_posterior.mistake("word-counts")
def divided_by_rows(X, y, X_new, alpha):
    """You divide by the number of rows in the class. Divide by the number of words in them."""
    return multinomial_with(X, y, X_new, alpha, lambda rows: len(rows) + X.shape[1] * alpha)


divided_by_rows.also(lambda X, y, Z, a: multinomial_with(X, y, Z, a, lambda r: len(r) + 2 * a))


@multinomial_log_posterior.mistake("laplace-smoothing")
def wrong_vocabulary_size(X, y, X_new, alpha):
    """The denominator of theta is wrong. All d words gain alpha, so the total gains d * alpha."""
    return multinomial_with(X, y, X_new, alpha, lambda rows: rows.sum() + alpha)


wrong_vocabulary_size.also(
    lambda X, y, Z, a: multinomial_with(X, y, Z, a, lambda rows: rows.sum() + 2 * a)
)
wrong_vocabulary_size.also(
    lambda X, y, Z, a: multinomial_with(X, y, Z, a, lambda rows: rows.sum() + X.shape[1])
)
wrong_vocabulary_size.also(
    lambda X, y, Z, a: multinomial_with(X, y, Z, a, lambda rows: rows.sum() + (y.max() + 1) * a)
)


@multinomial_log_posterior.mistake("laplace-smoothing")
def unseen_words_dropped(X, y, X_new, alpha):
    """You drop the words that no training row has. All d columns are in the vocabulary."""
    seen = X.any(axis=0)
    return posterior(multinomial, X[:, seen], y, X_new[:, seen], alpha)


unseen_words_dropped.also(lambda X, y, Z, a: posterior(multinomial, X, y, Z * X.any(axis=0), a))
unseen_words_dropped.also(
    lambda X, y, Z, a: multinomial_with(X, y, Z, a, lambda r: r.sum() + X.any(axis=0).sum() * a)
)


@multinomial_log_posterior.mistake("bayes-rule")
def prior_from_words(X, y, X_new, alpha):
    """Your prior is each class's share of the words. It is its share of the rows, n_c / n."""
    words_in_a_row = np.bincount(y, X.sum(axis=1)) / np.bincount(y)
    return normalised(joint(multinomial, X, y, X_new, alpha) + np.log(words_in_a_row))


@multinomial_log_posterior.mistake("word-counts")
def repeats_ignored(X, y, X_new, alpha):
    """You count each word of a new row once. Multiply log(theta) by the word's count."""
    return posterior(multinomial, X, y, np.sign(X_new), alpha)


def gaussian_with(X, y, X_new, deviation):
    def model(rows, X_new):
        return normal(X_new, rows.mean(axis=0), deviation(rows)).sum(axis=1)

    return posterior(model, X, y, X_new)


def gaussian_terms(X, y, X_new, squares, logs):
    """The factors in front of the squared z-scores and of the log variances should be 1/2."""

    def model(rows, X_new):
        variance = rows.var(axis=0)
        terms = squares * (X_new - rows.mean(axis=0)) ** 2 / variance + logs * np.log(variance)
        return -terms.sum(axis=1)

    return posterior(model, X, y, X_new)


@gaussian_log_posterior.mistake("gaussian-features")
def sample_variance(X, y, X_new):
    """Your variance divides by n_c - 1, as is usual in statistics. Here it divides by n_c."""
    return gaussian_with(X, y, X_new, lambda rows: rows.std(axis=0, ddof=1))


@gaussian_log_posterior.mistake("gaussian-features")
def variance_and_deviation_confused(X, y, X_new):
    """You mix up the variance and the deviation. The variance is the deviation squared."""
    return gaussian_with(X, y, X_new, lambda rows: rows.var(axis=0))


variance_and_deviation_confused.also(lambda *a: gaussian_with(*a, lambda r: r.std(axis=0) ** 0.5))


@gaussian_log_posterior.mistake("gaussian-features")
def variance_pooled(X, y, X_new):
    """You share a variance between classes or columns. Each class and column has its own."""
    return gaussian_with(X, y, X_new, lambda rows: X.std(axis=0))


variance_pooled.also(lambda *arguments: gaussian_with(*arguments, np.std))


@gaussian_log_posterior.mistake("gaussian-features")
def log_variance_missing(X, y, X_new):
    """You leave out -log(variance) / 2. It differs between classes, so it does not cancel."""
    return gaussian_terms(X, y, X_new, squares=0.5, logs=0)


@gaussian_log_posterior.mistake("gaussian-features")
def half_missing(X, y, X_new):
    """A factor 1/2 is missing. Both the squared z-score and log(variance) have one."""
    return gaussian_terms(X, y, X_new, squares=1, logs=0.5)


half_missing.also(lambda *arguments: gaussian_terms(*arguments, squares=0.5, logs=1))
half_missing.also(lambda *arguments: gaussian_terms(*arguments, squares=1, logs=1))


@gaussian_log_posterior.mistake("gaussian-features")
def wrong_sign(X, y, X_new):
    """A sign is wrong. Both the squared z-score and log(variance) are subtracted."""
    return gaussian_terms(X, y, X_new, squares=0.5, logs=-0.5)


wrong_sign.also(lambda *arguments: gaussian_terms(*arguments, squares=-0.5, logs=0.5))


@gaussian_log_posterior.mistake("gaussian-features")
def multiplied_by_variance(X, y, X_new):
    """You multiply by the variance, as / 2 * variance does. Write / (2 * variance)."""

    def model(rows, X_new):
        variance = rows.var(axis=0)
        return -((X_new - rows.mean(axis=0)) ** 2 * variance + np.log(variance)).sum(axis=1) / 2

    return posterior(model, X, y, X_new)


@gaussian_log_posterior.mistake("gaussian-features")
def mean_pooled(X, y, X_new):
    """You share a mean between classes or columns. Each class and column has its own."""
    return posterior(lambda r, Z: normal(Z, X.mean(axis=0), r.std(axis=0)).sum(axis=1), X, y, X_new)


mean_pooled.also(lambda *a: posterior(lambda r, Z: normal(Z, r.mean(), r.std(0)).sum(axis=1), *a))


@gaussian_log_posterior.mistake(LOGS)
def variances_multiplied(X, y, X_new):
    """You multiply the variances, as a determinant does, and many of them give 0 or infinity. Add
    up their logarithms instead.
    """
    variances = np.array([X[y == c].var(axis=0) for c in range(y.max() + 1)])
    return normalised(gaussian_terms(X, y, X_new, 0.5, 0) - np.log(variances.prod(axis=1)) / 2)


def distant_row_gets_the_prior():
    X, y = np.array([[0.0], [2.0], [3.0], [7.0], [5.0]]), np.array([0, 0, 1, 1, 1])
    near, far = gaussian_log_posterior(X, y, np.array([[2.0], [1000.0]]))
    is_right = close(near, posterior(gaussian, X, y, X[1:2])[0], 1e-3)
    return is_right and close(np.exp(far), [0.4, 0.6])


def with_padded_density(X, y, X_new, padding):
    def model(rows, X_new):
        density = np.exp(normal(X_new, rows.mean(axis=0), rows.std(axis=0)))
        return np.log(density + padding).sum(axis=1)

    return posterior(model, X, y, X_new)


@gaussian_log_posterior.mistake(LOGS, symptom=distant_row_gets_the_prior)
def density_kept_from_zero(X, y, X_new):
    """You compute the density and keep it from 0 with a small number, so all distant values look
    alike. Write out its logarithm instead, which needs no np.exp.
    """
    return with_padded_density(X, y, X_new, 1e-300)


density_kept_from_zero.also(lambda *arguments: with_padded_density(*arguments, 1e-10))


def wrong_only_with_a_tiny_column():
    def error(X, y, X_new, unit):
        X, X_new = (np.column_stack([unit * table[:, 0], table]) for table in (X, X_new))
        result = gaussian_log_posterior(X, y, X_new)
        return np.abs(np.exp(result) - np.exp(posterior(gaussian, X, y, X_new))).max()

    cases = samples(gaussian_log_posterior.inputs, 8)
    ordinary, tiny = ([error(**case, unit=unit) for case in cases] for unit in (1, 1e-30))
    return max(ordinary) < 1e-3 < max(tiny)


@gaussian_log_posterior.mistake("gaussian-features", symptom=wrong_only_with_a_tiny_column)
def variance_floor(X, y, X_new):
    """You add a small number to the variance, or set a floor under it. That swamps a column in
    tiny units. The variances here are positive, so use them as they are.
    """
    return gaussian_with(X, y, X_new, lambda rows: np.sqrt(rows.var(axis=0) + 1e-9))


variance_floor.also(lambda *a: gaussian_with(*a, lambda rows: rows.std(axis=0).clip(1e-15)))
variance_floor.also(
    lambda X, *a: gaussian_with(X, *a, lambda r: np.sqrt(r.var(axis=0) + 1e-9 * X.var(0).max()))
)
