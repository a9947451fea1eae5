from functools import lru_cache, partial

import numpy as np

from checks.shared.distances import manhattan, squared_euclidean
from mlkata.kit import generator, samples

from .test_kmeans_plus_plus import (
    CLOUD_CALLS,
    LINE,
    at_each_choice,
    cloud,
    count_different,
    definition,
    kmeans_plus_plus,
    later_choices,
    law,
    leaning,
    normalised,
    partial_seedings,
    picks,
    seeding_probabilities,
    surprises,
)

LAW = "the-d-squared-law"


def nearest(X, centers):
    return squared_euclidean(X, centers).min(axis=1)


@seeding_probabilities.mistake(LAW)
def distance_not_squared(X, centers):
    """The chances follow the distance itself. They should follow its square."""
    return normalised(np.sqrt(nearest(X, centers)))


@seeding_probabilities.mistake(LAW)
def squared_twice(X, centers):
    """You square distances that are already squared, which gives the fourth power."""
    return normalised(nearest(X, centers) ** 2)


@seeding_probabilities.mistake(LAW)
def only_one_centre_counts(X, centers):
    """You measure to one centre only. D is the distance to the nearest of them all."""
    return definition(X, centers[-1:])


only_one_centre_counts.also(lambda X, centers: definition(X, centers[:1]))


@seeding_probabilities.mistake(LAW)
def not_the_nearest_centre(X, centers):
    """You take the sum, mean or maximum over the centres. Take the minimum."""
    return normalised(squared_euclidean(X, centers).sum(axis=1))


not_the_nearest_centre.also(lambda X, c: normalised(squared_euclidean(X, c).max(axis=1)))


@seeding_probabilities.mistake(LAW)
def manhattan_distance(X, centers):
    """You add up absolute differences, which is the Manhattan distance. Add up their squares."""
    return normalised(manhattan(X, centers).min(axis=1) ** 2)


@seeding_probabilities.mistake(LAW)
def not_normalised(X, centers):
    """The squared distances are not divided by their own sum, so they do not add up to 1."""
    return nearest(X, centers)


not_normalised.also(lambda X, c: nearest(X, c) / nearest(X, c).max())
not_normalised.also(lambda X, c: nearest(X, c) / np.sqrt(nearest(X, c)).sum())


@seeding_probabilities.mistake("repeated-rows")
def all_distances_zero(X, centers):
    """When every row lies on a centre the sum is 0. Test for that, and give each row 1/n."""
    return nearest(X, centers) / nearest(X, centers).sum()


all_distances_zero.also(lambda X, centers: definition(X, centers) * nearest(X, centers).any())


def wrong_only_in_tiny_units():
    def is_right(unit, X, centers):
        chances = seeding_probabilities(unit * X, unit * centers)
        return np.allclose(chances, definition(X, centers), atol=1e-6)

    cases = samples(partial_seedings)
    return all(is_right(1, **case) and not is_right(1e-9, **case) for case in cases[-3:])


@seeding_probabilities.mistake("repeated-rows", symptom=wrong_only_in_tiny_units)
def small_constant_added(X, centers):
    """A small constant or tolerance swamps data in tiny units. Compare the sum with exactly 0."""
    return normalised(nearest(X, centers) + 1e-12)


def seeded(weights, X, k, rng, first=None):
    chosen = [rng.integers(len(X)) if first is None else first]
    while len(chosen) < k:
        chosen.append(np.cumsum(normalised(weights(X, chosen))).searchsorted(rng.random()))
    return X[chosen]


def power(exponent):
    return lambda X, chosen: law(X, chosen) ** (exponent / 2)


def over_centres(combine, distance=squared_euclidean):
    return lambda X, chosen: combine(distance(X, X)[chosen], axis=-2)


def farthest(X, chosen):
    weights = law(X, chosen)
    return weights == weights.max(axis=-1, keepdims=True)


def first_farthest(X, chosen):
    return np.eye(len(X))[law(X, chosen).argmax(axis=-1)]


def newest(count):
    return lambda X, chosen: law(X, np.asarray(chosen)[..., -count:])


def best_of(trials):
    """The law of drawing several candidates and keeping the one that leaves the least inertia."""

    def weights(X, chosen):
        now = law(X, chosen)
        left = np.minimum(now[..., None, :], squared_euclidean(X, X)).sum(axis=-1)
        chances = normalised(now)
        worse, tied = (
            (compare(left[..., None, :], left[..., None]) * chances[..., None, :]).sum(axis=-1)
            for compare in (np.greater, np.equal)
        )
        return chances * ((worse + tied) ** trials - worse**trials) / np.maximum(tied, 1e-300)

    return weights


def without_repeats(weights):
    return lambda X, chosen: weights(X, chosen) * (law(X, chosen) > 0)


LAWS = {
    "right": [law],
    "distance": [power(1)],
    "fourth power": [power(4)],
    "uniform": [power(0)],
    "another power": [power(1.5), power(2.5), power(3)],
    "farthest": [farthest, first_farthest],
    "some centres": [newest(1), over_centres(partial(np.take, indices=0)), newest(2)],
    "not nearest": [over_centres(np.sum), over_centres(np.max)],
    "manhattan": [over_centres(np.min, lambda A, B: manhattan(A, B) ** 2)],
    "greedy": [best_of(2), best_of(3), best_of(4)],
}


@lru_cache(maxsize=1)
def likeliest_law(choices):
    """The name of the law that explains the choices best, if it does explain them.

    Choices that repeat a centre are left out, since a learner may or may not prevent them.
    """
    X, chosen = cloud(), np.array(choices)
    happened, right = later_choices(X, chosen)
    new = (happened * right).any(axis=1)
    fits = [
        (name, later_choices(X, chosen, without_repeats(weights))[1][new])
        for name, laws in LAWS.items()
        for weights in laws
    ]
    name, chances = max(fits, key=lambda fit: np.log(fit[1][happened[new] > 0] + 1e-9).sum())
    happened, squares = happened[new], at_each_choice(law, X, chosen)[new]
    is_explained = not surprises(happened, chances) and not leaning(happened, chances, squares)
    return name if new.any() and is_explained else None


def follows(name):
    return lambda: likeliest_law(tuple(map(tuple, picks(cloud(), 8, CLOUD_CALLS)))) == name


@kmeans_plus_plus.mistake(LAW, symptom=follows("distance"))
def drawn_by_distance(X, k, rng):
    """Your draws follow the distance itself. They should follow its square."""
    return seeded(power(1), X, k, rng)


@kmeans_plus_plus.mistake(LAW, symptom=follows("fourth power"))
def drawn_by_fourth_power(X, k, rng):
    """Your draws favour far rows too much, as if you squared distances that are already squared."""
    return seeded(power(4), X, k, rng)


@kmeans_plus_plus.mistake(LAW, symptom=follows("another power"))
def drawn_by_another_power(X, k, rng):
    """Your draws favour far rows, but not as D² does. Pass the chances to rng.choice unchanged."""
    return seeded(power(2.5), X, k, rng)


drawn_by_another_power.also(partial(seeded, power(1.5)))


@kmeans_plus_plus.mistake("drawing-a-row", symptom=follows("uniform"))
def drawn_uniformly(X, k, rng):
    """The distances play no part in your draws. Pass the chances to rng.choice as p."""
    return X[rng.choice(len(X), k, replace=False)]


@kmeans_plus_plus.mistake("why-not-the-farthest-row", symptom=follows("farthest"))
def always_the_farthest_row(X, k, rng):
    """You always take the farthest row. It is only the likeliest: draw one at random."""
    return seeded(farthest, X, k, rng)


always_the_farthest_row.also(partial(seeded, first_farthest))


@kmeans_plus_plus.mistake(LAW, symptom=follows("some centres"))
def drawn_by_some_centres(X, k, rng):
    """You measure only to some centres, such as the newest. Use the nearest of all so far."""
    return seeded(LAWS["some centres"][0], X, k, rng)


drawn_by_some_centres.also(partial(seeded, without_repeats(LAWS["some centres"][1])))


@kmeans_plus_plus.mistake(LAW, symptom=follows("not nearest"))
def drawn_by_all_centres(X, k, rng):
    """You take the sum, mean or maximum of the distances to the centres. Take the minimum."""
    return seeded(over_centres(np.sum), X, k, rng)


@kmeans_plus_plus.mistake(LAW, symptom=follows("manhattan"))
def drawn_by_manhattan_distance(X, k, rng):
    """Your draws follow the sum of absolute differences. D is the Euclidean distance."""
    return seeded(LAWS["manhattan"][0], X, k, rng)


@kmeans_plus_plus.mistake("in-scikit-learn", symptom=follows("greedy"))
def best_of_several_candidates(X, k, rng):
    """You keep the best of several candidates, as scikit-learn does. Draw just one each time."""
    return seeded(best_of(2), X, k, rng)


def some_row_is_never_first():
    # A right answer misses a row in all 80 calls with probability 4 * (3/4)^80 < 1e-9.
    return follows("right")() and len(set(picks(LINE, 3, 80)[:, 0])) < 4


@kmeans_plus_plus.mistake("drawing-a-row", symptom=some_row_is_never_first)
def first_centre_not_uniform(X, k, rng):
    """Some rows are never the first centre. rng.integers(n) gives each of 0 to n - 1."""
    return seeded(law, X, k, rng, first=0)


first_centre_not_uniform.also(
    lambda X, k, rng: seeded(law, X, k, rng, first=rng.integers(max(len(X) - 1, 1)))
)


def order_is_always_the_same():
    chosen = picks(LINE, 3, 80)
    return (np.diff(chosen) > 0).all() and len(set(map(tuple, chosen))) > 1


@kmeans_plus_plus.mistake("task", symptom=order_is_always_the_same)
def centres_reordered(X, k, rng):
    """The centres come back sorted. Return them in the order in which you chose them."""
    centers = seeded(law, X, k, rng)
    return centers[np.argsort(squared_euclidean(centers, X).argmin(axis=1))]


def fails_only_when_rows_run_out():
    X = np.array([[1.0], [1.0], [2.0]])
    if count_different(kmeans_plus_plus(X, 2, generator(0))) != 2:
        return False
    try:
        kmeans_plus_plus(X, 3, generator(0))
    except AssertionError:
        return follows("right")()
    return False


@kmeans_plus_plus.mistake("repeated-rows", symptom=fails_only_when_rows_run_out)
def no_row_left_to_draw(X, k, rng):
    """Once every row lies on a centre the chances are 0/0. Draw any row then."""
    if count_different(X) < k:
        raise ValueError("Probabilities contain NaN")
    return seeded(law, X, k, rng)
