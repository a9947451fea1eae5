"""Gaussian bumps between two sets of rows, which serve both as a basis and as a kernel."""

import numpy as np

from checks.shared.distances import manhattan, squared_euclidean
from mlkata.kit import expect_close, oracle


def bumps(A, B, sigma):
    return np.exp(-squared_euclidean(A, B) / (2 * sigma**2))


@oracle
def sklearn_bumps(A, B, sigma):
    from sklearn.metrics.pairwise import rbf_kernel

    return rbf_kernel(A, B, gamma=1 / (2 * sigma**2))


def expect_bumps_at_extremes(function, A, B, sigma):
    """Tiny and huge units, rows far from the origin, rows far apart, and equal rows."""
    for unit in (1e-6, 1e6):
        expect_close(function(unit * A, unit * B, unit * sigma), bumps(A, B, sigma))
    expect_close(function(A + 100, B + 100, sigma), bumps(A, B, sigma))
    expect_close(function(A, B + 1000, sigma), 0)
    # The expanded form of these rows' distance to themselves rounds to either side of 0.
    rows = np.sqrt(np.arange(2.0, 62)).reshape(12, 5).round(1)
    expect_close(function(rows, rows, sigma), bumps(rows, rows, sigma))


def bump_mistakes(function, read):
    """Declare the mistakes of a function of (A, B, sigma) that should return `bumps`."""

    @function.mistake(read)
    def width_not_squared(A, B, sigma):
        """You divide by 2 * sigma. The width is squared: 2 * sigma**2."""
        return bumps(A, B, np.sqrt(sigma))

    @function.mistake(read)
    def multiplied_by_width(A, B, sigma):
        """You multiply by sigma**2. To divide by 2 * sigma**2, put brackets round it."""
        return bumps(A, B, 1 / sigma)

    @function.mistake(read)
    def wrong_factor_of_two(A, B, sigma):
        """The exponent is off by a factor of 2. Its denominator is 2 * sigma**2."""
        return bumps(A, B, sigma) ** 2

    wrong_factor_of_two.also(lambda A, B, sigma: bumps(A, B, sigma) ** 0.5)

    @function.mistake(read)
    def distance_not_squared(A, B, sigma):
        """The exponent holds the distance, not its square."""
        return np.exp(-np.sqrt(squared_euclidean(A, B)) / (2 * sigma**2))

    distance_not_squared.also(lambda A, B, sigma: np.exp(-manhattan(A, B) / (2 * sigma**2)))

    @function.mistake(read)
    def sigma_used_as_gamma(A, B, sigma):
        """You use sigma as scikit-learn uses gamma. Here gamma is 1 / (2 * sigma**2)."""
        return np.exp(-sigma * squared_euclidean(A, B))

    @function.mistake(read)
    def only_cross_term(A, B, sigma):
        """Only the dot product is left of the squared distance. Add both squared norms."""
        return np.exp(A @ B.T / sigma**2)

    only_cross_term.also(lambda A, B, sigma: np.exp(-A @ B.T / (2 * sigma**2)))

    @function.mistake(read)
    def summed_before_squaring(A, B, sigma):
        """You add up the differences and then square. Square each one first."""
        return bumps(A.sum(axis=1, keepdims=True), B.sum(axis=1, keepdims=True), sigma)

    summed_before_squaring.also(lambda A, B, sigma: np.exp(-((manhattan(A, B) / sigma) ** 2) / 2))

    @function.mistake(read)
    def minus_sign_missing(A, B, sigma):
        """The exponent lacks its minus sign, so the values grow with distance."""
        return np.exp(squared_euclidean(A, B) / (2 * sigma**2))

    @function.mistake(read)
    def normalised_as_density(A, B, sigma):
        """You divide by the constant of a Gaussian density. A bump has height 1."""
        return bumps(A, B, sigma) / (sigma * np.sqrt(2 * np.pi))
