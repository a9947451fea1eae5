"""Mistakes in drawing bootstrap samples, which bagging and random forests share."""

from itertools import accumulate, pairwise

import numpy as np

from checks.shared.resampling import unordered
from mlkata.kit import generator


def add_sampling_mistakes(function, read, drawn_by, built_on):
    """`drawn_by(n, B, rng)` gives the learner's samples, and `built_on` turns a sampler with that
    signature into a version of the function.
    """

    def drawn(n, B, key=0):
        return [unordered(sample) for sample in drawn_by(n, B, generator("symptom", key))]

    def add(name, advice, symptom, *samplers):
        first, *others = map(built_on, samplers)
        first.__name__, first.__doc__ = name, advice
        mistake = function.mistake(read, symptom=symptom)(first)
        for version in others:
            mistake.also(version)

    def never_repeats():
        return {len(sample) == len(set(sample)) > 1 for sample in drawn(30, 4)} == {True}

    def repeats_one_sample():
        samples = drawn(30, 4)
        return len(samples) == 4 and len(set(samples)) == 1 and not never_repeats()

    def ignores_generator():
        return drawn(30, 4) == drawn(30, 4, key=1) and len(set(drawn(30, 4))) == 4

    def misses_an_end():
        samples = drawn(5, 40)
        early, late = set().union(*samples[:20]), set().union(*samples[20:])
        return len(set(samples)) > 5 and early == late in ({0, 1, 2, 3}, {1, 2, 3, 4})

    def is_nested():
        samples = drawn(30, 4)
        return len(set(samples)) == 4 and all(set(a) >= set(b) for a, b in pairwise(samples))

    def chained(n, B, rng):
        return list(accumulate(rng.integers(n, size=(B, n)), np.take))

    def is_balanced():
        totals = np.bincount(np.concatenate(drawn(30, 4)))
        return totals.tolist() == [4] * 30 and not never_repeats()

    add(
        "without_replacement",
        "No sample holds a row twice. Draw n rows with replacement, and keep the repeats.",
        never_repeats,
        lambda n, B, rng: [rng.permutation(n) for _ in range(B)],
        lambda n, B, rng: [np.arange(n)] * B,
    )
    add(
        "one_sample_repeated",
        "The samples are all the same. Draw a new one each time, without reseeding.",
        repeats_one_sample,
        lambda n, B, rng: [rng.integers(n, size=n)] * B,
    )
    add(
        "own_generator",
        "The samples are the same for every rng. Draw from it, not from a generator of your own.",
        ignores_generator,
        lambda n, B, rng: generator(0).integers(n, size=(B, n)),
    )
    add(
        "end_row_never_drawn",
        "The first or the last row is never drawn. rng.integers(0, n) gives 0 to n - 1.",
        misses_an_end,
        lambda n, B, rng: rng.integers(max(n - 1, 1), size=(B, n)),
        lambda n, B, rng: rng.integers(min(1, n - 1), n, size=(B, n)),
    )
    add(
        "drawn_from_the_last_sample",
        "Each sample is drawn from the one before, so rows die out. Draw from the original rows.",
        is_nested,
        chained,
    )
    add(
        "copies_dealt_out",
        "You deal out B copies of each row, so one sample's gain is another's loss. "
        "Make every draw afresh from all n rows.",
        is_balanced,
        lambda n, B, rng: rng.permutation(np.tile(np.arange(n), B)).reshape(B, n),
    )
