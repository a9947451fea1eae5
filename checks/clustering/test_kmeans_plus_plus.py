from functools import cache
from itertools import permutations

import numpy as np

from checks.shared import datasets
from checks.shared.distances import squared_euclidean
from mlkata.kit import Floats, expect, expect_close, generator, learner, oracle, unshown

LINE = np.array([[0.0], [1.0], [3.0], [7.0]])
TILTS = np.outer([-1, 1], 0.1 * 2.0 ** np.arange(6)).ravel()
CLOUD_CALLS = 360


def normalised(weights):
    weights = np.where(weights.any(axis=-1, keepdims=True), weights, 1)
    return weights / weights.sum(axis=-1, keepdims=True)


def definition(X, centers):
    return normalised(squared_euclidean(X, centers).min(axis=1))


def law(X, chosen):
    """The weight of each row, after the rows whose indices are in the last axis of `chosen`."""
    return squared_euclidean(X, X)[chosen].min(axis=-2)


def cloud():
    """Rows of all sizes, some along one axis and some across all, and one row four times."""
    rng = generator("cloud")
    along = np.eye(8, 16) * np.array([[3], [-6], [8], [10], [-12], [14], [16], [-24]])
    across = rng.choice([-1.0, 1.0], (6, 16)) * np.array([[0.25], [0.5], [1], [1], [1.5], [2]])
    return rng.permutation(np.vstack([along, across, along[[2, 2, 2]]]))


def partial_seedings(draw):
    n, m, d = draw.size(2, 10), draw.size(1, 4), draw.size(1, 4)
    X = draw.array(n, d)
    centers = X[draw.rng.permutation(n)[:m]] if draw.choice(True, False) else draw.array(m, d)
    draw.assume(squared_euclidean(X, centers).min(axis=1).max() > 0.1)
    return {"X": X, "centers": centers}


def rescaled_seedings(draw):
    unit = draw.choice(1e-9, 1e9, 1e-9)
    return {name: unit * points for name, points in partial_seedings(draw).items()}


def covered_rows(draw):
    centers = draw.grid(draw.size(1, 3), draw.size(1, 3), low=1, high=5)
    return {"X": centers[draw.rng.integers(len(centers), size=draw.size(2, 7))], "centers": centers}


def seedings(draw):
    k = draw.size(1, 6)
    X = draw.array(k + draw.size(0, 6), draw.size(1, 4))
    draw.assume(count_different(X) >= k)
    return {"X": X, "k": k, "rng": draw.generator()}


def copies(draw, different):
    """A few rows many times over. The units are powers of 2, so that nothing is rounded."""
    rows = np.column_stack([np.arange(1.0, different + 1), draw.grid(different, draw.size(0, 2))])
    return rows[draw.labels(different + draw.size(3, 12), different)]


def many_copies(draw):
    k = draw.size(2, 4)
    return {"X": copies(draw, k) * draw.choice(1, 2**-30, 2**-30), "k": k, "rng": draw.generator()}


def too_few_different_rows(draw):
    different = draw.size(1, 3)
    return {"X": copies(draw, different), "k": different + draw.size(1, 3), "rng": draw.generator()}


def count_different(rows):
    return len(set(map(tuple, rows.tolist())))


@oracle
def scipy_probabilities(X, centers):
    from scipy.cluster.vq import vq

    distances = vq(X, centers)[1]
    return distances**2 / (distances @ distances)


@learner(inputs=partial_seedings)
def seeding_probabilities(X, centers):
    return Floats(len(X))


@learner(inputs=seedings)
def kmeans_plus_plus(X, k, rng):
    return Floats(k, X.shape[1])


def rows_of(X, centers):
    """For each centre, the index of the first row that it equals."""
    equal = np.abs(centers[..., None, :] - X).max(axis=-1) <= 1e-6 * np.abs(X).max()
    expect(equal.any(axis=-1), "A centre is not a row of X.", your_centres=centers)
    return equal.argmax(axis=-1)


@cache
def generator_for(call):
    return generator("seeding", call)


def picks(X, k, calls):
    """The (calls, k) rows that the learner chooses, with a new generator for each call."""
    first = kmeans_plus_plus(X, k, generator_for(0))
    with unshown():
        rest = [kmeans_plus_plus(X, k, generator_for(call)) for call in range(1, calls)]
    return rows_of(X, np.array([first, *rest]))


def is_implausible(happened, chances):
    """For each column, whether an event happened far too often or too seldom for its chances.

    A chance may depend on the earlier trials. For each tilt, exp(evidence) has mean 1 under the
    law, so by Markov's inequality a column is a false alarm with probability below
    12 * exp(-30) < 1.2e-12. The checks here test under 200 columns, which makes 2.4e-10 in all.
    """
    times = happened.sum(axis=0)
    evidence = [tilt * times - np.log1p(chances * np.expm1(tilt)).sum(axis=0) for tilt in TILTS]
    return np.max(evidence, axis=0) > 30


def at_each_choice(weights, X, chosen):
    return np.concatenate([weights(X, chosen[:, :step]) for step in range(1, chosen.shape[1])])


def later_choices(X, chosen, weights=law):
    """For every choice but the first of each call: which row it was, and each row's chance.

    Copies of a row cannot be told apart, so the first of them takes all their chances.
    """
    merge = np.eye(len(X))[rows_of(X, X)]
    chances = normalised(at_each_choice(weights, X, chosen)) @ merge
    return np.eye(len(X))[chosen[:, 1:].T.ravel()], chances


def surprises(happened, chances):
    """The events whose counts the chances cannot explain, as (event, count, expected count)."""
    rank = np.argsort(np.argsort(-chances, axis=1, kind="stable"), axis=1)
    n = rank.shape[1]
    events = {"the likeliest row": rank == 0}
    events |= {f"one of the {top} likeliest rows": rank < top for top in (2, 4, 6, 8)}
    events |= {f"row {row}": np.arange(n) == row for row in range(n)}
    counts, expected = (
        np.column_stack([(each * rows).sum(axis=1) for rows in events.values()])
        for each in (happened, chances)
    )
    found = zip(events, counts.sum(axis=0), expected.sum(axis=0), strict=True)
    return [each for each, odd in zip(found, is_implausible(counts, expected), strict=True) if odd]


def leaning(happened, chances, squares):
    """Whether the choices favour "far" or "near" rows, as half a power of D more or less would.

    `squares` holds D² at each choice. Under the chances a likelihood ratio has mean 1, so it passes
    exp(23) with probability 1.1e-10. The checks test four, which keeps the total below 1e-9.
    """
    for side, exponent in [("far", 0.25), ("near", -0.25)]:
        factors = np.where(squares > 0, squares, 1) ** exponent
        if np.log((happened * factors).sum(axis=1) / (chances * factors).sum(axis=1)).sum() > 23:
            return side
    return None


def expect_law(X, k, calls):
    chosen = picks(X, k, calls)
    happened, chances = later_choices(X, chosen)
    for event, count, expected in surprises(happened, chances)[:1]:
        expect(
            False,
            f"In {calls} calls like this, {event} became a later centre too "
            f"{'often' if count > expected else 'seldom'} to be chance.",
            your_count=int(count),
            expected_about=round(expected),
        )
    side = leaning(happened, chances, at_each_choice(law, X, chosen))
    expect(not side, f"In {calls} calls like this, {side} rows were chosen more than D² explains.")


def expect_different(X, k, rng):
    centers = kmeans_plus_plus(X, k, rng)
    summary = "A centre is repeated, although some row is not yet a centre and so has D > 0."
    different = len(set(rows_of(X, centers)))
    expect(different == min(k, count_different(X)), summary, your_centres=centers)


@seeding_probabilities.claim("the-d-squared-law")
def test_is_a_distribution(X, centers):
    """The chances are not negative and add up to 1."""
    chances = seeding_probabilities(X, centers)
    expect(chances >= -1e-9, "A chance is negative.", your_chances=chances)
    expect_close(chances.sum(), 1.0, "sum of your chances")


@seeding_probabilities.claim("the-d-squared-law")
def test_proportional_to_squared_distance(X, centers):
    """Each chance is in proportion to the squared distance to the nearest of all the centres."""
    expect_close(seeding_probabilities(X, centers), definition(X, centers), "your chances")


@seeding_probabilities.claim("the-d-squared-law")
def test_matches_scipy_on_real_data():
    """On real data each chance is the row's share of the inertia, as SciPy measures it."""
    X, _ = datasets.load("wine")
    expected = scipy_probabilities(X, X[:7])
    expect_close(seeding_probabilities(X, X[:7]), expected, "your chances", "SciPy's")


@seeding_probabilities.claim("repeated-rows", inputs=covered_rows, examples=8, edge=True)
def test_uniform_when_every_row_is_a_centre(X, centers):
    """If every row lies on a centre, all rows are equally likely."""
    expect_close(seeding_probabilities(X, centers), 1 / len(X), "your chances")


@seeding_probabilities.claim("repeated-rows", inputs=rescaled_seedings, examples=15, edge=True)
def test_any_units(X, centers):
    """The chances do not depend on the unit of length."""
    expect_close(seeding_probabilities(X, centers), definition(X, centers), "your chances")


@kmeans_plus_plus.claim("the-d-squared-law")
def test_centres_are_different_rows(X, k, rng):
    """The centres are rows of X, and no two are equal."""
    expect_different(X, k, rng)


@kmeans_plus_plus.claim("drawing-a-row")
def test_each_choice_follows_the_law():
    """On four points, the first centre is uniform and each next one follows the D² law."""
    chosen = picks(LINE, 3, 800)
    for start in [start for length in range(3) for start in permutations(range(4), length)]:
        following = chosen[(chosen[:, : len(start)] == start).all(axis=1), len(start)]
        happened = np.eye(4)[following]
        chances = definition(LINE, LINE[list(start)]) if start else np.full(4, 0.25)
        which = f"that began with rows {list(start)}, the next" if start else "like this, the first"
        expect(
            ~is_implausible(happened, np.broadcast_to(chances, happened.shape)),
            f"In {len(following)} calls {which} centre did not follow the law.",
            times_you_chose_each_row=happened.sum(axis=0).astype(int),
            expected_about=(len(following) * chances).round().astype(int),
        )


@kmeans_plus_plus.claim("the-d-squared-law")
def test_law_holds_over_all_centres():
    """With many centres and columns, D is still the distance to the nearest of all the centres."""
    expect_law(cloud(), 8, CLOUD_CALLS)


@kmeans_plus_plus.claim("the-d-squared-law")
def test_law_holds_on_real_data():
    """The centres also follow the law on real data."""
    expect_law(datasets.load("iris", rows=40, standardise=False)[0], 10, 80)


@kmeans_plus_plus.claim("repeated-rows", inputs=many_copies, examples=20, edge=True)
def test_copies_of_a_centre_are_never_chosen(X, k, rng):
    """In any units, a copy of a centre is never chosen while a different row remains."""
    expect_different(X, k, rng)


@kmeans_plus_plus.claim("repeated-rows", inputs=too_few_different_rows, examples=8, edge=True)
def test_fewer_different_rows_than_centres(X, k, rng):
    """With fewer than k different rows, it takes them all and still returns k centres."""
    expect_different(X, k, rng)
