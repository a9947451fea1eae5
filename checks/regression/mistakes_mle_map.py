import numpy as np

from mlkata.kit import close

from .test_mle_map import (
    categorical_map,
    gaussian_log_prior,
    gaussian_nll,
    laplace_log_prior,
    laplace_nll,
)

# A log-density has two parts: an exponent for each value, and the constant that normalises it.


def square(values, s):
    return -((values / s) ** 2) / 2


def gaussian_constant(s):
    return -np.log(s * np.sqrt(2 * np.pi))


def size(values, b):
    return -np.abs(values) / b


def laplace_constant(b):
    return -np.log(2 * b)


def summed(exponent, constant):
    return lambda values, scale: np.sum(exponent(values, scale) + constant(scale))


def as_prior(log_density):
    return log_density


def as_nll(log_density):
    return lambda w, X, y, scale: -log_density(X @ w - y, scale)


def density_mistakes(function, read, role, exponent, constant):
    """The mistakes that likelihoods and priors of both families share."""
    right = summed(exponent, constant)

    @function.mistake(read)
    def constant_dropped(*arguments):
        """You leave out the normalising constant. It does not move the best w, but it is part of
        the density.
        """
        return role(summed(exponent, lambda scale: 0))(*arguments)

    @function.mistake(read)
    def constant_counted_once(*arguments):
        """The normalising constant is counted once. Every factor of the product brings its own."""
        return role(lambda v, scale: exponent(v, scale).sum() + constant(scale))(*arguments)

    @function.mistake(read)
    def constant_has_wrong_sign(*arguments):
        """The normalising constant has the wrong sign. The density is divided by it."""
        return role(summed(exponent, lambda scale: -constant(scale)))(*arguments)

    @function.mistake("likelihood")
    def logarithm_taken_last(*arguments):
        """You compute densities and then take the logarithm, but they underflow to 0. Take the
        logarithm on paper, so that no exp is left.
        """
        return role(lambda v, scale: np.log(np.exp(right(v, scale))))(*arguments)

    logarithm_taken_last.also(
        role(lambda v, scale: np.log(np.exp(exponent(v, scale) + constant(scale))).sum())
    )

    def at(unit, scale):
        v = unit * np.array([1.0, -2.0])
        return (v, scale) if role is as_prior else (np.zeros(1), np.ones((2, 1)), v, scale)

    def is_right(unit, scale):
        return close(function(*at(unit, scale)), role(right)(*at(unit, scale)), 1e-3)

    def flat_in_the_tails():
        return is_right(1, 2.0) and close(function(*at(1e4, 2.0)), function(*at(1e5, 2.0)))

    def wrong_only_when_tiny():
        return is_right(1, 2.0) and is_right(1e4, 2.0) and not is_right(1e-15, 2e-15)

    @function.mistake("likelihood", symptom=wrong_only_when_tiny)
    def scale_guarded(*arguments):
        """A small constant guards a division or a logarithm, and swamps data in small units. Leave
        it out: every deviation and scale is positive.
        """
        return role(lambda v, scale: right(v, max(scale, 1e-8)))(*arguments)

    if role is as_nll:

        @function.mistake(read)
        def constant_counted_for_each_weight(w, X, y, scale):
            """The normalising constant is counted once for each weight. Each row brings one."""
            return -exponent(X @ w - y, scale).sum() - len(w) * constant(scale)

    @function.mistake("likelihood", symptom=flat_in_the_tails)
    def density_has_a_floor(*arguments):
        """You keep the density above a small constant, so all values far out in the tails score
        alike. Take the logarithm on paper, so that no exp is left.
        """
        return role(lambda v, scale: np.log(np.exp(right(v, scale)) + 1e-300))(*arguments)

    @function.mistake("likelihood")
    def averaged(*arguments):
        """You average the log-densities. The logarithm of a product is their sum."""
        return role(lambda v, scale: right(v, scale) / len(v))(*arguments)


def gaussian_mistakes(function, read, role):
    density_mistakes(function, read, role, square, gaussian_constant)

    @function.mistake(read)
    def deviation_taken_for_variance(*arguments):
        """You use the deviation where its square, the variance, belongs."""
        return role(lambda v, s: summed(square, gaussian_constant)(v, np.sqrt(s)))(*arguments)

    deviation_taken_for_variance.also(
        role(summed(lambda v, s: s * square(v, s), gaussian_constant))
    )
    deviation_taken_for_variance.also(role(summed(square, lambda s: gaussian_constant(np.sqrt(s)))))

    @function.mistake(read)
    def multiplied_by_variance(*arguments):
        """You multiply by the variance. To divide by 2 * s**2, put brackets round it."""
        return role(summed(lambda v, s: square(v, 1 / s), gaussian_constant))(*arguments)

    @function.mistake(read)
    def half_missing(*arguments):
        """A factor 1/2 is missing: from the square, or from the logarithm of the square root."""
        return role(summed(lambda v, s: 2 * square(v, s), gaussian_constant))(*arguments)

    half_missing.also(role(summed(square, lambda s: 2 * gaussian_constant(s))))


def laplace_mistakes(function, read, role):
    density_mistakes(function, read, role, size, laplace_constant)

    @function.mistake(read)
    def scale_taken_for_rate(*arguments):
        """You multiply the absolute values by b. It is a scale, so divide by it."""
        return role(summed(lambda v, b: size(v, 1 / b), laplace_constant))(*arguments)

    scale_taken_for_rate.also(role(lambda v, b: summed(size, laplace_constant)(v, 1 / b)))

    @function.mistake(read)
    def one_sided_constant(*arguments):
        """The constant lacks its 2. The density has two tails, and each has area b."""
        return role(summed(size, lambda b: -np.log(b)))(*arguments)

    @function.mistake(read)
    def signs_cancel(*arguments):
        """Values of opposite sign cancel. Take absolute values before you add."""
        return role(summed(lambda v, b: -v / b, laplace_constant))(*arguments)

    signs_cancel.also(role(summed(lambda v, b: v / b, laplace_constant)))
    signs_cancel.also(role(lambda v, b: size(v.sum(), b) + len(v) * laplace_constant(b)))

    @function.mistake(read)
    def euclidean_norm(*arguments):
        """You take the Euclidean norm, np.linalg.norm's default. Add up the absolute values."""
        return role(lambda v, b: -np.linalg.norm(v) / b + len(v) * laplace_constant(b))(*arguments)


gaussian_mistakes(gaussian_nll, "gaussian-noise-gives-squares", as_nll)
laplace_mistakes(laplace_nll, "laplace-noise-gives-absolute-errors", as_nll)
gaussian_mistakes(gaussian_log_prior, "a-gaussian-prior-gives-ridge", as_prior)
laplace_mistakes(laplace_log_prior, "a-laplace-prior-gives-the-lasso", as_prior)

SMOOTHING = "a-dirichlet-prior-gives-laplace-smoothing"


def smoothed(counts, extra):
    return (counts + extra) / (counts.sum() + len(counts) * extra)


@categorical_map.mistake(SMOOTHING)
def posterior_mean(counts, a):
    """You add a to each count, which gives the posterior's mean. Its peak adds a - 1."""
    return smoothed(counts, a)


@categorical_map.mistake(SMOOTHING)
def prior_ignored(counts, a):
    """The answer does not depend on a. The prior adds a - 1 to each count."""
    return smoothed(counts, 0)


prior_ignored.also(lambda counts, a: smoothed(counts, 1))


@categorical_map.mistake(SMOOTHING)
def total_not_smoothed(counts, a):
    """The denominator is too small. Each of the k outcomes adds a - 1 to the total."""
    return (counts + a - 1) / (counts.sum() + a - 1)


total_not_smoothed.also(lambda counts, a: (counts + a - 1) / counts.sum())
total_not_smoothed.also(lambda counts, a: (counts + a - 1) / (counts.sum() + 2 * (a - 1)))
