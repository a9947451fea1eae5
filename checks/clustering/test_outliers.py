from itertools import combinations, product
from math import prod

import numpy as np

from checks.shared import datasets
from checks.shared.clusters import euclidean, untied_points
from mlkata.kit import Floats, close, expect, expect_close, generator, learner, oracle

# The constant 1.4826 is also written as 1 / 0.6745, which differs in the fifth digit.
ROBUST_ACCURACY = 1e-4


def standard(x):
    centred = x - x.sum() / len(x)
    return centred * np.sqrt(len(x)) / np.linalg.norm(centred)


def mad(x):
    return np.median(np.abs(x - np.median(x)))


def robust(x):
    return (x - np.median(x)) / mad(x) / 1.4826


def to_others(X, distance=euclidean):
    return distance(X, X) + np.diag(np.full(len(X), np.inf))


def kth(distances, k):
    return np.sort(distances, axis=1)[:, k - 1]


def factors(distances, k, member=None):
    """member[i, j] says whether j is a neighbour of i."""
    radius = kth(distances, k)
    member = distances <= radius[:, None] if member is None else member
    spacing = np.maximum(distances, radius).mean(axis=1, where=member)
    return (spacing[:, None] / spacing).mean(axis=1, where=member)


def neighbour_choices(X, k):
    """For each row, every set of k nearest others that ties allow, as a mask."""
    rows = np.arange(len(X))
    choices = []
    for distances in to_others(X):
        last = np.sort(distances)[k - 1]
        certain = distances < last
        tied = combinations(np.flatnonzero(distances == last), k - certain.sum())
        choices.append([certain | (rows[:, None] == chosen).any(axis=1) for chosen in tied])
    return choices


def values(draw):
    x = draw.array(draw.size(3, 12)) + draw.choice(0, 5, -20)
    draw.assume(mad(x) > 0.01)
    return {"x": x}


def rescaled_values(draw):
    return {"x": values(draw)["x"] * draw.choice(1e-13, 1e9, 1e-13)}


def clouds(draw):
    k = draw.choice(2, 3, 1, 4, 5)
    return {"X": untied_points(draw, k + draw.size(1, 7), draw.size(1, 4)), "k": k}


def rescaled_clouds(draw):
    case = clouds(draw)
    return {**case, "X": case["X"] * 1e-12, "huge": case["X"] * 1e12}


def lattices(draw):
    X = draw.grid(draw.size(4, 6), draw.size(1, 2), high=4)
    X[-1] = X[0]
    k = draw.size(2, 3)
    draw.assume(kth(to_others(X), k).all() and prod(map(len, neighbour_choices(X, k))) <= 64)
    return {"X": X, "k": k}


def planted_group():
    """Thirty ordinary values, and five far ones that are close to each other."""
    return np.append(generator("group").standard_normal(30), 50 + np.arange(5) / 10).round(2)


@oracle
def scipy_scores(x):
    from scipy import stats

    return stats.zscore(x), (x - np.median(x)) / stats.median_abs_deviation(x, scale="normal")


@oracle
def sklearn_scores(X, k):
    from sklearn.neighbors import LocalOutlierFactor

    model = LocalOutlierFactor(k, algorithm="brute").fit(X)
    return model.kneighbors()[0][:, -1], -model.negative_outlier_factor_


@learner(inputs=values, examples=20)
def z_scores(x):
    return Floats(len(x))


@learner(inputs=values, examples=20, tolerance=ROBUST_ACCURACY)
def robust_z_scores(x):
    return Floats(len(x))


@learner(inputs=clouds, examples=20)
def knn_distance(X, k):
    return Floats(len(X))


@learner(inputs=clouds, examples=20)
def local_outlier_factor(X, k):
    return Floats(len(X))


def expect_kth_distance(X, k):
    scale = np.linalg.norm(X, axis=1).max()
    expect_close(knn_distance(X, k), kth(to_others(X), k), "your distances", scale=scale)


def expect_factors(X, k):
    expect_close(local_outlier_factor(X, k), factors(to_others(X), k), "your factors")


@z_scores.claim("z-scores")
def test_scores_match_definition(x):
    """Each score is the signed distance from the mean, in population deviations."""
    expect_close(z_scores(x), standard(x), "your scores")


@z_scores.claim("masking")
def test_outliers_mask_each_other():
    """One far value scores above 3, but five such values hide each other."""
    alone, together = z_scores(planted_group()[:31])[30], z_scores(planted_group())[30]
    summary = "The far value should score above 3 alone, and below 3 in a group."
    expect(alone > 3 > together, summary, alone=alone, in_a_group=together)


@z_scores.claim("in-scikit-learn")
def test_scores_match_scipy():
    """On real data the scores are SciPy's."""
    x = datasets.load("wine", standardise=False)[0][:, 4]
    expect_close(z_scores(x), scipy_scores(x)[0], "your scores", "SciPy's")


@z_scores.claim("z-scores", edge=True)
def test_equal_values_score_zero():
    """Equal values all score 0, even where rounding moves their mean."""
    for value, n in [(5.0, 2), (0.1, 3), (0.7, 7), (0.0, 1), (1e9 / 7, 11)]:
        expect_close(z_scores(np.full(n, value)), 0.0, "your scores")


@z_scores.claim("z-scores", inputs=rescaled_values, examples=15, edge=True)
def test_scores_in_any_units(x):
    """The scores do not depend on the unit."""
    expect_close(z_scores(x), standard(x), "your scores")


@z_scores.claim("z-scores", examples=6, edge=True)
def test_scores_far_from_zero(x):
    """Adding a large number to every value leaves the scores as they are."""
    expect_close(z_scores(x + 1e7), standard(x), "your scores", tolerance=1e-5)


@robust_z_scores.claim("robust-scores")
def test_robust_scores_match_definition(x):
    """Each score is the signed distance from the median, in units of 1.4826 MAD."""
    expect_close(robust_z_scores(x), robust(x), "your scores", tolerance=ROBUST_ACCURACY)


@robust_z_scores.claim("robust-scores")
def test_finds_a_masked_group():
    """It finds all five planted values that hide each other from the z-score."""
    scores = robust_z_scores(planted_group())
    found = np.flatnonzero(np.abs(scores) > 10).tolist()
    expect(found == [30, 31, 32, 33, 34], "Just the last five should pass 10.", your_scores=scores)


@robust_z_scores.claim("in-scikit-learn")
def test_robust_scores_match_scipy():
    """On real data the scores follow from SciPy's median absolute deviation."""
    x = datasets.load("wine", standardise=False)[0][:, 4]
    expect_close(robust_z_scores(x), scipy_scores(x)[1], "your scores", tolerance=ROBUST_ACCURACY)


@robust_z_scores.claim("robust-scores", inputs=rescaled_values, examples=15, edge=True)
def test_robust_scores_in_any_units(x):
    """The scores do not depend on the unit."""
    expect_close(robust_z_scores(x), robust(x), "your scores", tolerance=ROBUST_ACCURACY)


@knn_distance.claim("distance-to-the-neighbours")
def test_distance_to_kth_other_row(X, k):
    """Each score is the distance to the k-th nearest row, not counting the row itself."""
    expect_kth_distance(X, k)


@knn_distance.claim("distance-to-the-neighbours")
def test_group_shows_once_k_reaches_its_size():
    """Five planted rows hide each other for k = 4, and stand out for k = 5."""
    hidden, shown = (knn_distance(planted_group()[:, None], k)[30:] for k in (4, 5))
    summary = "The last five rows should score below 1, and then above 40."
    expect((hidden < 1) & (shown > 40), summary, with_k_4=hidden, with_k_5=shown)


@knn_distance.claim("in-scikit-learn")
def test_distances_match_sklearn():
    """On real data the distances are scikit-learn's."""
    # np.partition leaves short stretches sorted, so a wrong position shows only among many rows.
    for rows, k in [(60, 12), (178, 90)]:
        X, _ = datasets.load("wine", rows=rows)
        expected = sklearn_scores(X, k)[0]
        expect_close(knn_distance(X, k), expected, "your distances", "scikit-learn's")


@knn_distance.claim("distance-to-the-neighbours", inputs=lattices, examples=12, edge=True)
def test_copies_are_neighbours(X, k):
    """A copy of a row is a neighbour at distance 0, and tied rows each take a place."""
    expect_kth_distance(X, 1)
    expect_kth_distance(X, k)


@knn_distance.claim("distance-to-the-neighbours", inputs=rescaled_clouds, examples=3, edge=True)
def test_distances_in_any_units(X, huge, k):
    """It is right for tiny and for huge distances."""
    expect_kth_distance(X, k)
    expect_kth_distance(huge, k)


@local_outlier_factor.claim("the-local-outlier-factor")
def test_factors_match_definition(X, k):
    """Each factor is the mean density of the row's neighbours, over its own density."""
    expect_factors(X, k)


@local_outlier_factor.claim("the-local-outlier-factor")
def test_finds_a_local_outlier():
    """It finds a row planted beside a tight cluster, although a loose cluster has wider gaps."""
    steps = np.arange(10.0) ** 1.1
    scores = local_outlier_factor(np.concatenate([[-1], steps / 10, 20 + 3 * steps])[:, None], 3)
    expect(scores[0] > 2 * scores[1:].max(), "Row 0 should stand out.", your_factors=scores)


@local_outlier_factor.claim("in-scikit-learn")
def test_factors_match_sklearn():
    """On real data the factors are scikit-learn's."""
    X, _ = datasets.load("wine")
    expected = sklearn_scores(X, 12)[1]
    expect_close(local_outlier_factor(X, 12), expected, "your factors", "scikit-learn's")


@local_outlier_factor.claim("the-local-outlier-factor", inputs=lattices, examples=12, edge=True)
def test_factors_with_ties_and_copies(X, k):
    """With ties and copies, the factors are right for some choice of exactly k neighbours."""
    found, distances = local_outlier_factor(X, k), to_others(X)
    for member in product(*neighbour_choices(X, k)):
        if close(found, right := factors(distances, k, np.array(member))):
            return
    summary = "No way of breaking the ties gives these factors."
    expect(False, summary, your_factors=found, one_right_answer=right)


@local_outlier_factor.claim(
    "the-local-outlier-factor", inputs=rescaled_clouds, examples=6, edge=True
)
def test_factors_in_any_units(X, huge, k):
    """The factors do not depend on the unit."""
    expect_factors(X, k)
    expect_factors(huge, k)
