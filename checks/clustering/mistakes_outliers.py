import numpy as np

from checks.shared.clusters import euclidean
from checks.shared.distances import manhattan, squared_euclidean
from mlkata.kit import close, generator

from .test_outliers import (
    factors,
    knn_distance,
    kth,
    local_outlier_factor,
    mad,
    robust,
    robust_z_scores,
    standard,
    to_others,
    z_scores,
)

NEIGHBOURS, FACTOR = "distance-to-the-neighbours", "the-local-outlier-factor"


@z_scores.mistake("z-scores")
def sample_deviation(x):
    """Your deviation divides by n - 1. That is another convention: here it divides by n."""
    return (x - x.mean()) / x.std(ddof=1)


@z_scores.mistake("z-scores")
def divided_by_variance(x):
    """You divide by the variance. Divide by its square root."""
    return (x - x.mean()) / x.var()


@z_scores.mistake("z-scores")
def sign_dropped(x):
    """You take absolute values. Keep the sign, so that values below the mean score below 0."""
    return np.abs(standard(x))


@z_scores.mistake("z-scores")
def equal_values_not_detected(x):
    """Equal values are not detected. Rounding can put their deviation just above 0, so test
    x.max() == x.min() before you divide.
    """
    return (x - x.mean()) / x.std()


equal_values_not_detected.also(lambda x: (x - x.mean()) / (x.std() or 1))


def wrong_only_in_tiny_units(scores, definition):
    x = np.array([0.0, 1.0, 3.0, 7.0, 20.0])
    return lambda: (
        [close(scores(x * unit), definition(x), 1e-4) for unit in (1, 1e-13)] == [True, False]
    )


@z_scores.mistake("z-scores", symptom=wrong_only_in_tiny_units(z_scores, standard))
def small_constant_in_deviation(x):
    """A small constant or tolerance swamps data in tiny units. Leave it out, and find equal values
    by x.max() == x.min().
    """
    return (x - x.mean()) / (x.std() + 1e-12)


small_constant_in_deviation.also(lambda x: 0 * x if np.allclose(x, x[0]) else standard(x))


def loses_digits_far_from_zero():
    x = np.array([0.1, 1.3, 3.2, 0.7, 2.9])
    tiny, far = z_scores(x * 1e-13), z_scores(x + 1e7)
    return close(tiny, standard(x)) and far.any() and not close(far, tiny, 1e-5)


@z_scores.mistake("z-scores", symptom=loses_digits_far_from_zero)
def deviation_loses_digits(x):
    """Your scores lose digits far from zero, as the mean square minus the squared mean does.
    Subtract the mean first, and then square.
    """
    return (x - x.mean()) / np.sqrt(np.mean(x**2) - x.mean() ** 2) if np.ptp(x) else 0 * x


@robust_z_scores.mistake("robust-scores", symptom=wrong_only_in_tiny_units(robust_z_scores, robust))
def small_constant_in_mad(x):
    """A small constant or tolerance swamps data in tiny units. MAD > 0 here, so leave it out."""
    return (x - np.median(x)) / (1.4826 * mad(x) + 1e-12)


@robust_z_scores.mistake("robust-scores")
def constant_missing_or_inverted(x):
    """The factor 1.4826 is missing or on the wrong side. It multiplies the MAD, below the line."""
    return robust(x) * 1.4826


constant_missing_or_inverted.also(lambda x: robust(x) * 1.4826**2)


@robust_z_scores.mistake("robust-scores")
def mean_in_place_of_median(x):
    """You use a mean, which outliers can drag. Both the centre and the MAD are medians."""
    return (x - np.median(x)) / np.abs(x - np.median(x)).mean() / 1.4826


mean_in_place_of_median.also(lambda x: (x - x.mean()) / mad(x) / 1.4826)
mean_in_place_of_median.also(lambda x: (x - np.median(x)) / np.median(abs(x - x.mean())) / 1.4826)


@robust_z_scores.mistake("robust-scores")
def multiplied_by_mad(x):
    """You multiply by the MAD, as a / 1.4826 * mad does. Put brackets round the whole divisor."""
    return robust(x) * mad(x) ** 2


def upper_middle(x):
    return np.sort(x)[len(x) // 2]


@robust_z_scores.mistake("robust-scores")
def one_middle_value(x):
    """For an even number of values you take one of the middle two. The median is their mean."""
    return (x - upper_middle(x)) / upper_middle(np.abs(x - upper_middle(x))) / 1.4826


one_middle_value.also(
    lambda x: (x - upper_middle(x)) / np.median(abs(x - upper_middle(x))) / 1.4826
)


@robust_z_scores.mistake("robust-scores")
def robust_sign_dropped(x):
    """You take absolute values of the scores. Only the MAD needs them."""
    return np.abs(robust(x))


@knn_distance.mistake(NEIGHBOURS)
def row_is_its_own_neighbour(X, k):
    """The row itself counts as its nearest neighbour, at distance 0. Go one place further."""
    return kth(euclidean(X, X), k)


@knn_distance.mistake(NEIGHBOURS)
def one_place_too_far(X, k):
    """You go one neighbour too far. With the row itself left out, the k-th is at index k - 1."""
    return kth(to_others(X), k + 1)


one_place_too_far.also(lambda X, k: kth(euclidean(X, X), k + 2))


@knn_distance.mistake(NEIGHBOURS)
def mean_of_k_distances(X, k):
    """You average the k nearest distances. Take the k-th alone."""
    return np.sort(to_others(X), axis=1)[:, :k].mean(axis=1)


@knn_distance.mistake(NEIGHBOURS)
def distance_not_euclidean(X, k):
    """The distance is not the Euclidean one. Add up the squared differences, and take the root."""
    return kth(to_others(X, squared_euclidean), k)


distance_not_euclidean.also(lambda X, k: kth(to_others(X, manhattan), k))


@knn_distance.mistake(NEIGHBOURS)
def copies_skipped(X, k):
    """You skip every distance of 0, and so the copies of a row too. Skip only the row itself."""
    return kth(np.where(euclidean(X, X) > 0, euclidean(X, X), np.inf), k)


def variant(X, k, reach=np.maximum, ratio=np.divide):
    distances = to_others(X)
    radius = kth(distances, k)
    member = distances <= radius[:, None]
    spacing = reach(distances, radius).mean(axis=1, where=member)
    return ratio(spacing[:, None], spacing).mean(axis=1, where=member)


@local_outlier_factor.mistake(FACTOR)
def reach_uses_own_radius(X, k):
    """You use the k-distance of the row itself in reach(i, j). It is that of the neighbour j."""
    return variant(X, k, lambda distances, radius: np.maximum(distances, radius[:, None]))


@local_outlier_factor.mistake(FACTOR)
def plain_distance_as_reach(X, k):
    """Your reach is too short. It is the larger of the distance and the k-distance of j."""
    return variant(X, k, lambda distances, radius: distances)


plain_distance_as_reach.also(lambda X, k: variant(X, k, np.minimum))


@local_outlier_factor.mistake(FACTOR)
def ratio_upside_down(X, k):
    """The ratio is upside down. Divide the neighbours' density by the row's own."""
    return 1 / variant(X, k)


ratio_upside_down.also(lambda X, k: variant(X, k, ratio=lambda own, other: other / own))


@local_outlier_factor.mistake(FACTOR)
def reaches_averaged(X, k):
    """You average the neighbours' mean reaches. Turn each into a density before you average."""
    return 1 / variant(X, k, ratio=lambda own, other: other / own)


@local_outlier_factor.mistake(FACTOR)
def summed_over_neighbours(X, k):
    """You add up the neighbours' densities, but do not divide by k."""
    return k * variant(X, k)


@local_outlier_factor.mistake(FACTOR)
def row_among_its_neighbours(X, k):
    """The row itself is one of its k neighbours. Take the k nearest other rows."""
    return factors(euclidean(X, X), k)


@local_outlier_factor.mistake(FACTOR)
def factors_from_squared_distances(X, k):
    """You work with squared distances. Take their roots first."""
    return factors(to_others(X, squared_euclidean), k)


@local_outlier_factor.mistake(FACTOR)
def all_tied_rows_used(X, k):
    """You use every row that ties for the k-th place, as some texts do. Here use exactly k."""
    return variant(X, k)


def right_only_in_large_units():
    X = generator("units").standard_normal((9, 2))
    large, tiny = (local_outlier_factor(X * unit, 3) for unit in (1, 1e-12))
    return close(large, variant(X, 3)) and not close(tiny, large)


@local_outlier_factor.mistake(FACTOR, symptom=right_only_in_large_units)
def small_constant_added(X, k):
    """A small constant swamps data in tiny units. No mean reach is 0 here, so leave it out."""
    distances = to_others(X)
    member = distances.argsort(axis=1).argsort(axis=1) < k
    return factors(distances + 1e-10, k, member)
