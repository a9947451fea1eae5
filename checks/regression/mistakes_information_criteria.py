import numpy as np

from mlkata.kit import close

from .test_information_criteria import (
    aic,
    akaike,
    bic,
    choose_degree,
    criteria,
    generalised_cross_validation,
    misfit,
    polynomial_scores,
    residual_sums,
    scores,
)


@polynomial_scores.mistake("a-price-for-each-weight")
def constant_not_counted(x, y, max_degree, lam):
    """You charge for p weights. The constant is one too, so degree p has p + 1."""
    return scores(x, y, max_degree, lam) - lam


@polynomial_scores.mistake("a-price-for-each-weight")
def error_not_halved(x, y, max_degree, lam):
    """The squared error lacks its factor 1/2."""
    return 2 * scores(x, y, max_degree, lam / 2)


@polynomial_scores.mistake("a-price-for-each-weight")
def error_averaged(x, y, max_degree, lam):
    """The squared error is a mean over the rows. Here it is a sum."""
    return scores(x, y, max_degree, lam * len(y)) / len(y)


@polynomial_scores.mistake("a-price-for-each-weight")
def last_degree_missing(x, y, max_degree, lam):
    """You stop one degree short. range(max_degree + 1) includes max_degree."""
    return scores(x, y, max_degree, lam)[:-1]


@polynomial_scores.mistake("a-price-for-each-weight")
def column_of_ones_missing(x, y, max_degree, lam):
    """The polynomial has no constant term. Start the powers at 0."""
    return residual_sums(x, y, max_degree, 1) / 2 + lam * np.arange(1, max_degree + 2)


@polynomial_scores.mistake("a-price-for-each-weight")
def price_halved(x, y, max_degree, lam):
    """You halve the price as well. Only the squared error has a factor 1/2."""
    return scores(x, y, max_degree, lam / 2)


@polynomial_scores.mistake("a-price-for-each-weight")
def norm_not_squared(x, y, max_degree, lam):
    """You use the norm of the residuals. The rss is its square."""
    return np.sqrt(residual_sums(x, y, max_degree)) / 2 + lam * np.arange(1, max_degree + 2)


@polynomial_scores.mistake("a-price-for-each-weight")
def not_refitted(x, y, max_degree, lam):
    """You fit the highest degree once and drop its last weights. Fit each degree afresh."""
    Z = np.vander(x, max_degree + 1, increasing=True)
    residuals = np.cumsum(Z * np.linalg.lstsq(Z, y)[0], axis=1) - y[:, None]
    return (residuals**2).sum(axis=0) / 2 + lam * np.arange(1, max_degree + 2)


def likelihood_mistakes(function, price):
    """The mistakes in the term for the fit, which both criteria share."""

    @function.mistake("the-likelihood")
    def variance_ignored(rss, n, k, variance):
        """The result does not depend on a known variance. Divide rss by it."""
        return misfit(rss, n, variance and 1) + price(n) * k

    variance_ignored.also(lambda rss, n, k, variance: misfit(rss, n, None) + price(n) * k)

    @function.mistake("the-likelihood")
    def variance_squared(rss, n, k, variance):
        """You square the variance. It is already sigma squared."""
        return misfit(rss, n, variance and variance**2) + price(n) * k

    @function.mistake("unknown-variance")
    def estimate_without_logarithm(rss, n, k, variance):
        """You divide rss by the estimate rss / n, which always gives n. Use n * log(rss / n)."""
        return misfit(rss, n, variance or rss / n) + price(n) * k

    @function.mistake("unknown-variance")
    def logarithm_of_sum(rss, n, k, variance):
        """You take the logarithm of rss. Take it of rss / n."""
        return misfit(rss if variance else n * rss, n, variance) + price(n) * k

    @function.mistake("the-likelihood")
    def base_ten(rss, n, k, variance):
        """You use logarithms to base 10. Use the natural one, np.log."""
        fit = rss / variance if variance else n * np.log10(rss / n)
        return fit + price(n, np.log10) * k

    @function.mistake("unknown-variance")
    def extra_weight_counted(rss, n, k, variance):
        """You add 1 to k. Here k is already the number of weights to charge for."""
        return misfit(rss, n, variance) + price(n) * (k + 1)

    extra_weight_counted.also(
        lambda rss, n, k, variance: misfit(rss, n, variance) + price(n) * (k + (not variance))
    )

    def too_high_only_when_tiny():
        ordinary, tiny = (
            function(rss, 10, 3, None) - misfit(rss, 10, None) - price(10) * 3
            for rss in (2.0, 1e-20)
        )
        return close(ordinary, 0, 1e-3) and tiny > 1

    @function.mistake("unknown-variance", symptom=too_high_only_when_tiny)
    def logarithm_guarded(rss, n, k, variance):
        """A small constant guards your logarithm, and swamps an rss in small units. Leave it out:
        rss is positive.
        """
        return misfit(rss if variance else rss + 1e-12, n, variance) + price(n) * k


likelihood_mistakes(aic, lambda n, log=np.log: 2)
likelihood_mistakes(bic, lambda n, log=np.log: log(n))


@aic.mistake("aic")
def price_of_one(rss, n, k, variance):
    """You charge 1 for each weight. On this scale the price is 2."""
    return misfit(rss, n, variance) + k


@bic.mistake("bic")
def price_keeps_the_two(rss, n, k, variance):
    """The price still has AIC's 2 in it. Each weight costs log(n), and nothing more."""
    return misfit(rss, n, variance) + 2 * k * np.log(n)


price_keeps_the_two.also(lambda rss, n, k, variance: misfit(rss, n, variance) + 2 * k)
price_keeps_the_two.also(lambda rss, n, k, variance: misfit(rss, n, variance) + k * (2 + np.log(n)))


@bic.mistake("bic")
def price_in_base_ten(rss, n, k, variance):
    """The price uses a logarithm to base 10. Use the natural one, np.log."""
    return misfit(rss, n, variance) + k * np.log10(n)


@choose_degree.mistake("a-price-for-each-weight")
def degree_passed_as_k(x, y, max_degree, criterion):
    """You pass the degree as k. A polynomial of degree p has p + 1 weights."""
    return criteria(x, y, max_degree, lambda rss, n, k: criterion(rss, n, k - 1)).argmin()


@choose_degree.mistake("a-price-for-each-weight")
def highest_score_wins(x, y, max_degree, criterion):
    """You choose the highest score. The lowest is best."""
    return criteria(x, y, max_degree, criterion).argmax()


@choose_degree.mistake("a-price-for-each-weight")
def stops_at_first_rise(x, y, max_degree, criterion):
    """You stop when the score first rises. It can fall again, so try every degree."""
    return np.argmax(np.diff(criteria(x, y, max_degree, criterion), append=np.inf) >= 0)


@choose_degree.mistake("the-likelihood")
def rss_rescaled(x, y, max_degree, criterion):
    """You pass a mean or a half of the squared errors. The criterion takes their plain sum."""
    return criteria(x, y, max_degree, lambda rss, n, k: criterion(rss / n, n, k)).argmin()


rss_rescaled.also(
    lambda x, y, top, criterion: criteria(
        x, y, top, lambda r, n, k: criterion(r / 2, n, k)
    ).argmin()
)


def degrees_given():
    """The answers, up to degree 3, to criteria that ask for each of the degrees in turn."""
    x = np.arange(-3.0, 4.0)
    return [choose_degree(x, abs(x), 3, lambda rss, n, k, p=p: abs(k - 1 - p)) for p in range(4)]


@choose_degree.mistake("a-price-for-each-weight", symptom=lambda: degrees_given() == [0, 1, 2, 2])
def max_degree_not_tried(x, y, max_degree, criterion):
    """You stop one degree short. range(max_degree + 1) includes max_degree."""
    return criteria(x, y, max(max_degree - 1, 0), criterion).argmin()


@choose_degree.mistake("a-price-for-each-weight", symptom=lambda: degrees_given() == [1, 1, 2, 3])
def constant_not_tried(x, y, max_degree, criterion):
    """You start at degree 1. The constant, of degree 0, can be the best."""
    return max_degree and 1 + criteria(x, y, max_degree, criterion)[1:].argmin()


def underfits_only_when_tiny():
    x = np.arange(-3.0, 4.0)
    found = [choose_degree(x, unit * (x**2 + x % 2), 2, akaike) for unit in (1, 1e-12)]
    return found == [2, 0]


@choose_degree.mistake("unknown-variance", symptom=underfits_only_when_tiny)
def rss_has_a_floor(x, y, max_degree, criterion):
    """You keep rss above a small constant, or treat a small rss as 0. With y in small units all
    the degrees then fit alike. Pass rss on as it is.
    """
    return criteria(x, y, max_degree, lambda rss, n, k: criterion(rss + 1e-20, n, k)).argmin()


@choose_degree.mistake("the-likelihood")
def distinct_values_counted(x, y, max_degree, criterion):
    """You pass the number of distinct values of x as n. Every row counts."""
    return criteria(x, y, max_degree, lambda rss, n, k: criterion(rss, len(set(x)), k)).argmin()


def ties_small_scores():
    x = np.arange(-3.0, 4.0)
    large, tiny = (
        choose_degree(
            x, x**2 + x % 2, 3, lambda *fit, u=unit: u * generalised_cross_validation(*fit)
        )
        for unit in (1, 1e-24)
    )
    return large == 2 and tiny != 2


@choose_degree.mistake("a-price-for-each-weight", symptom=ties_small_scores)
def near_scores_tied(x, y, max_degree, criterion):
    """You treat scores within a small constant as tied, which ties them all when y is in small
    units. Compare with a plain <, or use np.argmin.
    """
    values = criteria(x, y, max_degree, criterion)
    return np.argmax(values <= values.min() + 1e-12)
