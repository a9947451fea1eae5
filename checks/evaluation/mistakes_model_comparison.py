from math import comb

import numpy as np

from mlkata.kit import close

from .test_model_comparison import (
    coin_tail,
    corrected_t_test,
    gaussian_tail,
    inflation,
    mcnemar_test,
    paired_t_test,
    paired_z_test,
    statistic,
    t_tail,
    wins_and_losses,
)


def paired_mistakes(function, tail, correction=lambda k: 1):
    """The mistakes that the three tests on scores share."""

    def result(a, b, sizes, value=statistic, tail=tail):
        t = value(a, b) / correction(len(a), *sizes)
        return t, tail(t, len(a))

    @function.mistake("the-question")
    def two_sided(a, b, *sizes):
        """Your p-value is two-sided. Only a large positive statistic is evidence for B."""
        return result(a, b, sizes, tail=lambda t, k: 2 * tail(abs(t), k))

    @function.mistake("the-question")
    def sign_of_statistic_ignored(a, b, *sizes):
        """You take an absolute value, so a worse B looks better. If B is behind, p is above 1/2."""
        return result(a, b, sizes, tail=lambda t, k: tail(abs(t), k))

    sign_of_statistic_ignored.also(
        lambda a, b, *sizes: result(a, b, sizes, lambda a, b: abs(statistic(a, b)))
    )

    @function.mistake("the-question")
    def lower_tail(a, b, *sizes):
        """Your p-value is the tail below the statistic, which cdf gives. Take the tail above."""
        return result(a, b, sizes, tail=lambda t, k: tail(-t, k))

    @function.mistake("pairing")
    def models_swapped(a, b, *sizes):
        """You use the differences a - b. Use b - a, which is positive when B is better."""
        return result(b, a, sizes)

    models_swapped.also(lambda a, b, *sizes: (result(b, a, sizes)[0], result(a, b, sizes)[1]))

    @function.mistake("pairing")
    def population_variance(a, b, *sizes):
        """The variance divides by k, as NumPy does by default. Pass ddof=1 to divide by k - 1."""
        return result(a, b, sizes, lambda a, b: statistic(a, b) * np.sqrt(len(a) / (len(a) - 1)))

    @function.mistake("pairing")
    def not_paired(a, b, *sizes):
        """You add the variances of a and b. The scores are paired: use the variance of b - a."""
        return result(a, b, sizes, unpaired)

    not_paired.also(
        lambda a, b, *sizes: result(a, b, sizes, unpaired, lambda t, k: tail(t, 2 * k - 1))
    )

    @function.mistake("pairing")
    def variance_for_deviation(a, b, *sizes):
        """You divide by the variance of the differences. Take its square root."""
        return result(a, b, sizes, lambda a, b: statistic(a, b) / np.std(b - a, ddof=1))

    @function.mistake("pairing")
    def ties_dropped(a, b, *sizes):
        """You drop the pairs with equal scores. A difference of 0 counts like any other."""
        return result(a[a != b], b[a != b], sizes)

    @function.mistake("the-question")
    def density_for_tail(a, b, *sizes):
        """Your p-value is the height of the curve, which pdf gives. Take the area above, sf."""
        return result(a, b, sizes, tail=lambda t, k: (tail(t - 1e-4, k) - tail(t + 1e-4, k)) / 2e-4)

    def shrinks_in_small_units():
        a, b = np.array([5.0, 7.0, 1.0]), np.array([6.0, 10.0, 3.0])
        sizes = (40, 10)[: len(function.parameters) - 2]
        usual, small = (function(unit * a, unit * b, *sizes)[0] for unit in (1, 1e-20))
        return close(usual, result(a, b, sizes)[0], 1e-4) and small < usual * (1 - 1e-6)

    @function.mistake("pairing", symptom=shrinks_in_small_units)
    def epsilon_added(a, b, *sizes):
        """You guard the standard error with a small number, which swamps it for scores in small
        units. It is never 0 here, so leave the guard out.
        """
        return result(a, b, sizes, lambda a, b: statistic(a, b) / (1 + 1e-12 / np.std(b - a)))

    if tail is gaussian_tail:

        @function.mistake("the-z-test")
        def t_distribution(a, b):
            """Your p-value comes from the t distribution. The z test uses the Gaussian."""
            return result(a, b, (), tail=t_tail)

        return

    @function.mistake("the-t-test")
    def gaussian_distribution(a, b, *sizes):
        """Your p-value comes from the Gaussian, whose tails are too thin. Use Student's t."""
        return result(a, b, sizes, tail=gaussian_tail)

    gaussian_distribution.also(
        lambda a, b, *sizes: result(a, b, sizes, tail=gaussian_tail if len(a) > 30 else t_tail)
    )

    @function.mistake("the-t-test")
    def k_degrees_of_freedom(a, b, *sizes):
        """You use k degrees of freedom. Estimating the mean costs one, which leaves k - 1."""
        return result(a, b, sizes, tail=lambda t, k: t_tail(t, k + 1))

    @function.mistake("the-t-test")
    def degrees_of_freedom_of_two_samples(a, b, *sizes):
        """You use 2k - 2 degrees of freedom. There is one sample, of differences: use k - 1."""
        return result(a, b, sizes, tail=lambda t, k: t_tail(t, 2 * k - 1))


def unpaired(a, b):
    return np.mean(b - a) / np.sqrt((a.var(ddof=1) + b.var(ddof=1)) / len(a))


paired_mistakes(paired_z_test, gaussian_tail)
paired_mistakes(paired_t_test, t_tail)
paired_mistakes(corrected_t_test, t_tail, inflation)


@paired_z_test.mistake("pairing")
def deviation_for_standard_error(a, b):
    """You divide by the deviation of one difference. That of their mean is sqrt(k) times less."""
    z = statistic(a, b) / np.sqrt(len(a))
    return z, gaussian_tail(z, len(a))


def with_term(a, b, term):
    """The corrected test, with `term` in place of n_test / n_train."""
    t = statistic(a, b) / np.sqrt(1 + len(a) * term)
    return t, t_tail(t, len(a))


@corrected_t_test.mistake("re-splits-are-not-independent")
def not_corrected(a, b, n_train, n_test):
    """This is the plain t test. Add n_test / n_train to the factor 1 / k."""
    return with_term(a, b, 0)


not_corrected.also(lambda a, b, n_train, n_test: with_term(a, b, n_test // n_train))


@corrected_t_test.mistake("the-corrected-test")
def ratio_upside_down(a, b, n_train, n_test):
    """The ratio is upside down. It is n_test / n_train."""
    return with_term(a, b, n_train / n_test)


@corrected_t_test.mistake("the-corrected-test")
def share_of_all_rows(a, b, n_train, n_test):
    """You divide n_test by the number of all rows. Divide it by n_train."""
    return with_term(a, b, n_test / (n_train + n_test))


@corrected_t_test.mistake("the-corrected-test")
def correction_divided_by_k(a, b, n_train, n_test):
    """You divide the correction by k as well. More re-splits do not shrink that term."""
    return with_term(a, b, n_test / n_train / len(a))


@corrected_t_test.mistake("the-corrected-test")
def sizes_of_k_folds_assumed(a, b, n_train, n_test):
    """You use 1 / (k - 1), which suits k folds only. Use n_test / n_train."""
    return with_term(a, b, 1 / (len(a) - 1))


@corrected_t_test.mistake("the-corrected-test")
def variance_of_the_mean_used(a, b, n_train, n_test):
    """You divide by k once too often. s^2 is the variance of the differences, not of their mean."""
    t = statistic(a, b) / inflation(len(a), n_train, n_test) * np.sqrt(len(a))
    return t, t_tail(t, len(a))


@mcnemar_test.mistake("mcnemars-test")
def observed_count_left_out(y, predicted_a, predicted_b):
    """You count more than `wins` heads, as binom.sf(wins, ...) does. Include `wins` itself."""
    wins, losses = wins_and_losses(y, predicted_a, predicted_b)
    return coin_tail(wins + 1, wins + losses)


def with_guard(rule):
    """A version that has its own case for no tosses, which is right."""

    def version(*arguments):
        wins, losses = wins_and_losses(*arguments)
        return rule(wins, losses) if wins + losses else 1.0

    return version


observed_count_left_out.also(with_guard(lambda wins, losses: coin_tail(wins + 1, wins + losses)))


@mcnemar_test.mistake("mcnemars-test")
def only_observed_count(y, predicted_a, predicted_b):
    """You give the probability of exactly `wins` heads. Add those of all larger counts."""
    wins, losses = wins_and_losses(y, predicted_a, predicted_b)
    return comb(wins + losses, wins) / 2 ** (wins + losses)


@mcnemar_test.mistake("the-question")
def wrong_side(y, predicted_a, predicted_b):
    """You test whether A is better. Count the outcomes with at least as many wins for B."""
    wins, losses = wins_and_losses(y, predicted_a, predicted_b)
    return coin_tail(losses, wins + losses)


@mcnemar_test.mistake("the-question")
def either_side(y, predicted_a, predicted_b):
    """Your p-value is the same if A and B swap places. Only wins for B are evidence for B."""
    counts = wins_and_losses(y, predicted_a, predicted_b)
    return min(1, 2 * coin_tail(max(counts), sum(counts)))


either_side.also(with_guard(lambda *counts: coin_tail(max(counts), sum(counts))))


@mcnemar_test.mistake("mcnemars-test")
def every_row_is_a_toss(y, predicted_a, predicted_b):
    """You toss a coin for every row. Leave out those on which both are right or both are wrong."""
    return coin_tail(wins_and_losses(y, predicted_a, predicted_b)[0], len(y))


@mcnemar_test.mistake("mcnemars-test")
def both_wrong_is_a_toss(y, predicted_a, predicted_b):
    """You count every disagreement. With more than two classes, both models can then be wrong."""
    wins, _ = wins_and_losses(y, predicted_a, predicted_b)
    return coin_tail(wins, int(np.sum(predicted_a != predicted_b)))


@mcnemar_test.mistake("mcnemars-test")
def approximated(y, predicted_a, predicted_b):
    """You use a Gaussian or chi-squared approximation. Add up exact binomial probabilities."""
    wins, losses = wins_and_losses(y, predicted_a, predicted_b)
    return gaussian_tail((wins - losses) / np.sqrt(wins + losses), None) if wins + losses else 1.0


approximated.also(with_guard(lambda w, l: gaussian_tail((w - l - 1) / np.sqrt(w + l), None)))
approximated.also(with_guard(lambda w, l: 2 * gaussian_tail(abs(w - l) / np.sqrt(w + l), None)))


@mcnemar_test.mistake("mcnemars-test")
def counts_turned_into_floats(y, predicted_a, predicted_b):
    """A huge count of outcomes is turned into a float. Add up whole numbers and divide once by
    the whole number 2 ** tosses, or use SciPy's binomial distribution.
    """
    wins, losses = wins_and_losses(y, predicted_a, predicted_b)
    tosses = wins + losses
    return sum(comb(tosses, heads) * 0.5**tosses for heads in range(wins, tosses + 1))


@mcnemar_test.mistake("mcnemars-test")
def power_in_64_bits(y, predicted_a, predicted_b):
    """2 ** tosses overflows, because np.sum gives a 64-bit integer. Convert the counts with int."""
    wins, losses = wins_and_losses(y, predicted_a, predicted_b)
    tosses = wins + losses
    return sum(comb(tosses, heads) for heads in range(wins, tosses + 1)) / 2 ** np.int64(tosses)
