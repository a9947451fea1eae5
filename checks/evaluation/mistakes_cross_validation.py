from itertools import combinations

import numpy as np

from mlkata.kit import generator

from .test_cross_validation import (
    ROUNDED_DOWN,
    cross_validate,
    definition,
    fold_residuals,
    kfold_indices,
    sizes,
)


def with_train_sets(n, validations):
    return [(np.setdiff1d(np.arange(n), validation), validation) for validation in validations]


def held_out(folds):
    return np.concatenate([validation for _, validation in folds])


def as_sets(folds):
    return {frozenset(validation.tolist()) for _, validation in folds}


def drops_remainder(n, k, rng):
    folds = kfold_indices(n, k, rng)
    if len(set(held_out(folds))) != n - n % k or sizes(folds) != [n // k] * k:
        return False
    return n % k > 0 or None


@kfold_indices.mistake("folds", symptom=drops_remainder)
def remainder_dropped(n, k, rng):
    """The last n % k rows are never held out. Give one of them to each of the first folds."""
    return with_train_sets(n, rng.permutation(n)[: n - n % k].reshape(k, -1))


def lumps_remainder(n, k, rng):
    if sizes(kfold_indices(n, k, rng)) != [n // k] * (k - 1) + [n // k + n % k]:
        return False
    return n % k > 1 or None


@kfold_indices.mistake("folds", symptom=lumps_remainder)
def remainder_in_one_fold(n, k, rng):
    """One fold takes all the leftover rows. Spread them out, one to a fold."""
    return with_train_sets(n, np.split(rng.permutation(n), n // k * np.arange(1, k)))


def rounds_the_size_up(n, k, rng):
    found, size = sizes(kfold_indices(n, k, rng)), -(-n // k)
    if found != sorted(np.clip(n - size * np.arange(k), 0, size)):
        return False
    return found[-1] - found[0] > 1 or None


@kfold_indices.mistake("folds", symptom=rounds_the_size_up)
def fold_size_rounded_up(n, k, rng):
    """Each fold takes n / k rows rounded up, which leaves too few for the last. Only n % k of the
    folds get the extra row.
    """
    return with_train_sets(n, np.split(rng.permutation(n), -(-n // k) * np.arange(1, k)))


def sizes_vary_with_the_generator():
    draws = [kfold_indices(40, 4, generator(number)) for number in range(4)]
    is_partition = all(sorted(held_out(folds)) == list(range(40)) for folds in draws)
    return is_partition and len({tuple(sizes(folds)) for folds in draws}) > 1


@kfold_indices.mistake("folds", symptom=sizes_vary_with_the_generator)
def sizes_left_to_chance(n, k, rng):
    """The sizes of the folds are random, as when each row draws its own fold. Shuffle the rows,
    and cut that order into even parts.
    """
    fold_of = rng.integers(k, size=n)
    return with_train_sets(n, [np.flatnonzero(fold_of == f) for f in range(k)])


def loses_a_row_to_rounding():
    def lost(n, k):
        return n - len(set(held_out(kfold_indices(n, k, generator(0)))))

    return lost(10, 4) == 0 and any(lost(n, k) == 1 for n, k in ROUNDED_DOWN)


@kfold_indices.mistake("folds", symptom=loses_a_row_to_rounding)
def edges_rounded_down(n, k, rng):
    """Rounding loses the last row: k steps of n / k can fall just short of n. Find the edges with
    whole numbers, as i * n // k.
    """
    edges = (np.arange(1, k + 1) * (n / k)).astype(int)
    return with_train_sets(n, np.split(rng.permutation(n), edges)[:k])


def same_split_for_every_generator():
    found = [as_sets(kfold_indices(12, 3, generator(number))) for number in range(4)]
    return len(found[0]) == 3 and all(split == found[0] for split in found)


@kfold_indices.mistake("why-shuffle", symptom=same_split_for_every_generator)
def not_shuffled(n, k, rng):
    """The folds are the same for every rng. Shuffle the rows with it before you cut them up.
    rng.permutation returns the new order, and rng.shuffle changes its argument.
    """
    return with_train_sets(n, np.array_split(np.arange(n), k))


not_shuffled.also(
    lambda n, k, rng: with_train_sets(n, np.array_split(generator(0).permutation(n), k))
)


def keeps_some_rows_apart():
    draws = [as_sets(kfold_indices(6, 2, generator(number))) for number in range(80)]
    pairs = {pair for folds in draws for rows in folds for pair in combinations(sorted(rows), 2)}
    is_valid = all(sorted(map(len, d)) == [3, 3] and len(frozenset.union(*d)) == 6 for d in draws)
    # A fair shuffle keeps a pair apart with probability 3/5, and 15 * (3/5)^80 < 1e-16.
    return is_valid and 6 < len(pairs) < 15


@kfold_indices.mistake("why-shuffle", symptom=keeps_some_rows_apart)
def partly_shuffled(n, k, rng):
    """The folds vary, but some rows can never share one. Shuffle all n rows at once."""
    return with_train_sets(n, np.array_split(np.roll(np.arange(n), rng.integers(n)), k))


@kfold_indices.mistake(
    "folds", symptom=lambda n, k, rng: len(as_sets(kfold_indices(n, k, rng))) == 1
)
def folds_do_not_rotate(n, k, rng):
    """Every pair has the same validation set. Each fold must take its turn."""
    return with_train_sets(n, [rng.permutation(n)[: n // k]] * k)


def folds_overlap_at_random():
    folds = kfold_indices(40, 4, generator(0))
    return [len(rows) for rows in as_sets(folds)] == [10] * 4 and len(set(held_out(folds))) < 36


@kfold_indices.mistake("folds", symptom=folds_overlap_at_random)
def drawn_afresh_for_each_fold(n, k, rng):
    """The validation rows are drawn afresh, so folds overlap. Shuffle once, and cut that order."""
    return with_train_sets(n, [np.array_split(rng.permutation(n), k)[f] for f in range(k)])


def repeats_rows_within_a_fold():
    folds = kfold_indices(60, 2, generator(0))
    return sizes(folds) == [30, 30] and all(len(rows) < 30 for rows in as_sets(folds))


@kfold_indices.mistake("folds", symptom=repeats_rows_within_a_fold)
def drawn_with_replacement(n, k, rng):
    """The rows are drawn with replacement, so some come twice and others never. rng.permutation
    gives each row once.
    """
    return with_train_sets(n, np.array_split(rng.choice(n, n), k))


def train_sets_partition(n, k, rng):
    trains = np.concatenate([train for train, _ in kfold_indices(n, k, rng)])
    return sorted(trains) == list(range(n)) and (k > 2 or None)


@kfold_indices.mistake("folds", symptom=train_sets_partition)
def pair_swapped(n, k, rng):
    """Each pair is (validation, train). The train rows come first."""
    return [pair[::-1] for pair in with_train_sets(n, np.array_split(rng.permutation(n), k))]


def train_overlaps_validation():
    folds = kfold_indices(20, 4, generator(0))
    is_partition = sorted(held_out(folds)) == list(range(20))
    return is_partition and any(np.isin(validation, train).any() for train, validation in folds)


@kfold_indices.mistake("no-peeking", symptom=train_overlaps_validation)
def validation_rows_in_train(n, k, rng):
    """A train set holds validation rows. Remove them by value, not by position in the shuffle."""
    order = rng.permutation(n)
    return [(np.delete(order, fold), fold) for fold in np.array_split(order, k)]


def each_fold(score, *arguments):
    return np.array([score(residuals) for residuals in fold_residuals(*arguments)])


def sums_of_squares(*arguments):
    return each_fold(lambda r: r @ r, *arguments)


@cross_validate.mistake("the-estimate")
def errors_pooled(fit, X, y, folds):
    """You average over all rows at once, so large folds count more. Average within each first."""
    return np.mean(np.concatenate(fold_residuals(fit, X, y, folds)) ** 2)


@cross_validate.mistake("no-peeking")
def fitted_on_all_rows(fit, X, y, folds):
    """The model is fitted on all the rows, so it has seen those that score it."""
    return definition(fit, X, y, [(np.arange(len(y)), held) for _, held in folds])


@cross_validate.mistake("no-peeking")
def scored_on_train_rows(fit, X, y, folds):
    """Each model is scored on its own train rows. Score it on the validation rows."""
    return definition(fit, X, y, [(train, train) for train, _ in folds])


@cross_validate.mistake("no-peeking")
def roles_swapped(fit, X, y, folds):
    """You fit on the validation rows and score on the train rows. A pair is (train, validation)."""
    return definition(fit, X, y, [pair[::-1] for pair in folds])


@cross_validate.mistake("no-peeking")
def model_not_reset(fit, X, y, folds):
    """Training carries over from fold to fold. Start each from nothing, with a new call of fit."""
    return definition(fit, X, y, [(folds[0][0], held) for _, held in folds])


@model_not_reset.also
def rows_accumulate(fit, X, y, folds):
    so_far = [np.concatenate([train for train, _ in folds[: f + 1]]) for f in range(len(folds))]
    return definition(fit, X, y, [(so_far[f], held) for f, (_, held) in enumerate(folds)])


@cross_validate.mistake("the-estimate")
def only_one_fold(fit, X, y, folds):
    """Only one fold counts. Check the indentation of your return, and keep every fold's error."""
    return definition(fit, X, y, folds[:1])


only_one_fold.also(lambda fit, X, y, folds: definition(fit, X, y, folds[-1:]))
only_one_fold.also(lambda fit, X, y, folds: definition(fit, X, y, folds[-1:]) / len(folds))


@cross_validate.mistake("the-estimate")
def summed_instead_of_averaged(fit, X, y, folds):
    """You take a sum where a mean belongs: within each fold, or over the folds."""
    return len(folds) * definition(fit, X, y, folds)


summed_instead_of_averaged.also(lambda *arguments: sums_of_squares(*arguments).mean())
summed_instead_of_averaged.also(lambda *arguments: sums_of_squares(*arguments).sum())


@cross_validate.mistake("the-estimate")
def wrong_divisor(fit, X, y, folds):
    """Divide each fold's sum of squared errors by the number of its own validation rows."""
    return np.mean(sums_of_squares(fit, X, y, folds) / len(y))


wrong_divisor.also(
    lambda fit, X, y, folds: np.mean(sums_of_squares(fit, X, y, folds) / [len(t) for t, _ in folds])
)


@cross_validate.mistake("the-estimate")
def total_not_reset(fit, X, y, folds):
    """The squared errors carry over from fold to fold. Start each fold's total at 0."""
    return np.mean(sums_of_squares(fit, X, y, folds).cumsum() / [len(held) for _, held in folds])


@cross_validate.mistake("the-estimate")
def every_pair_compared(fit, X, y, folds):
    """A column minus a flat array compares every prediction with every target. Keep both flat."""
    tables = [fit(X[train], y[train])(X[held]) - y[held, None] for train, held in folds]
    return np.mean([np.mean(table**2) for table in tables])


@cross_validate.mistake("the-estimate")
def not_squared_error(fit, X, y, folds):
    """You score a fold by another measure, such as the root mean squared or the absolute error.
    Use the mean of the squared errors.
    """
    return each_fold(lambda r: np.sqrt(np.mean(r**2)), fit, X, y, folds).mean()


not_squared_error.also(lambda *arguments: each_fold(lambda r: np.abs(r).mean(), *arguments).mean())
not_squared_error.also(lambda *arguments: each_fold(np.mean, *arguments).mean())
not_squared_error.also(lambda *arguments: -each_fold(np.mean, *arguments).mean())
not_squared_error.also(lambda *arguments: each_fold(np.var, *arguments).mean())


@cross_validate.mistake("the-estimate")
def averaged_before_squaring(fit, X, y, folds):
    """You square the mean of a fold's errors, in which they cancel. Square each error first."""
    return np.mean(each_fold(np.mean, fit, X, y, folds) ** 2)


@cross_validate.mistake("no-peeking")
def train_rows_ignored(fit, X, y, folds):
    """You fit on every row outside the validation set. Fit on the train rows that you are given."""
    return definition(fit, X, y, with_train_sets(len(y), [held for _, held in folds]))
