from functools import cache

import numpy as np

from checks.shared.splits import (
    IMPURITIES,
    all_splits,
    best_splits,
    by_size,
    entropy_of,
    error_of,
    gini_of,
    is_among,
    scores_of,
    unweighted,
)
from mlkata.kit import Failure, close, samples

from .test_decision_stump import (
    best_split,
    entropy,
    fruitless_searches,
    gains,
    gini,
    light_searches,
    long_searches,
    searches,
    split_impurity,
    telling_searches,
    weighted_searches,
    with_both_ends,
)


def shares(counts):
    return counts / counts.sum(axis=1, keepdims=True)


def share_mistakes(function, section, formula):
    """The mistakes in turning counts into shares, which both impurities need."""

    @function.mistake(section)
    def counts_used_as_shares(counts):
        """You put the counts into the formula. Divide each row by its sum first."""
        return formula(counts)

    @function.mistake(section)
    def divided_by_wrong_total(counts):
        """You divide by the wrong totals. Each row needs its own: sum(axis=1, keepdims=True)."""
        return formula(counts / counts.sum())

    divided_by_wrong_total.also(lambda counts: formula(counts / counts.sum(axis=0)))
    divided_by_wrong_total.also(lambda counts: formula(counts / counts.sum(axis=1)))

    def wrong_only_for_tiny_counts():
        counts = np.array([[3.0, 1.0]])
        usual, tiny = (function(unit * counts) for unit in (1, 1e-20))
        return close(usual, formula(shares(counts))) and not close(tiny, usual)

    @function.mistake(section, symptom=wrong_only_for_tiny_counts)
    def total_kept_from_zero(counts):
        """A small number in your formula swamps tiny counts. Every row has a positive sum, so
        divide by it as it is.
        """
        padded = counts / (counts.sum(axis=1, keepdims=True) + 1e-12)
        return formula(padded + 1e-300)

    @function.mistake(section)
    def groups_added_up(counts):
        """You return one number for the whole table. Sum along axis=1 to get one for each row."""
        return formula(shares(counts).reshape(1, -1))[0]


share_mistakes(gini, "gini-impurity", lambda p: 1 - (p**2).sum(axis=1))
share_mistakes(entropy, "entropy", lambda p: -(p * np.log2(p)).sum(axis=1))


@gini.mistake("gini-impurity")
def purity_returned(counts):
    """You return the sum of the squared shares, which measures purity. Subtract it from 1."""
    return 1 - gini_of(counts)


@gini.mistake("gini-impurity")
def two_class_formula(counts):
    """Your formula holds for two classes only. Add up the squared shares of all k."""
    return 2 * shares(counts)[:, 0] * (1 - shares(counts)[:, 0])


two_class_formula.also(lambda counts: 1 - (shares(counts)[:, :2] ** 2).sum(axis=1))


@entropy.mistake("entropy")
def natural_logarithm(counts):
    """You use the natural logarithm, which gives nats. Bits need np.log2."""
    return entropy_of(counts) * np.log(2)


@entropy.mistake("entropy")
def minus_sign_missing(counts):
    """The minus sign is missing. The logarithm of a share is never positive."""
    return -entropy_of(counts)


@entropy.mistake("entropy")
def log_of_zero(counts):
    """You take the logarithm of a share of 0, and 0 times -inf is NaN. Skip those classes, or put
    1 in place of 0 inside the logarithm.
    """
    return -(shares(counts) * np.log2(shares(counts))).sum(axis=1)


def drops_only_rare_classes():
    usual, rare = entropy(np.array([[1.0, 1.0], [999999.0, 1.0]]))
    return close(usual, 1) and abs(rare) < 2e-6


@entropy.mistake("entropy", symptom=drops_only_rare_classes)
def rare_classes_dropped(counts):
    """You skip classes with a small share. Skip only those whose share is exactly 0."""
    return entropy_of(np.where(shares(counts) > 1e-5, counts, 0))


@entropy.mistake("entropy")
def whole_row_zeroed(counts):
    """A row with an absent class gets 0. Replace that class's NaN before you add up the row."""
    return entropy_of(counts) * counts.all(axis=1)


@split_impurity.mistake("scoring-a-split")
def plain_average(left, right, criterion):
    """You treat both sides alike. Weight each by its share of the total count."""
    return unweighted(IMPURITIES[criterion])(left, right)


plain_average.also(lambda left, right, name: 2 * unweighted(IMPURITIES[name])(left, right))


@split_impurity.mistake("scoring-a-split")
def not_divided_by_total(left, right, criterion):
    """You weight the sides by their counts, but do not divide by each split's own total."""
    return by_size(IMPURITIES[criterion])(left, right) * (left + right).sum(axis=1)


@split_impurity.mistake("scoring-a-split")
def totals_of_whole_tables(left, right, criterion):
    """You weight by the sums of the whole tables. Each row is a split of its own: use axis=1."""
    impurity = IMPURITIES[criterion]
    return (left.sum() * impurity(left) + right.sum() * impurity(right)) / (left + right).sum()


@split_impurity.mistake("a-split-never-hurts")
def gain_returned(left, right, criterion):
    """You return the fall in impurity, which is the gain. Return the impurity that remains."""
    impurity = IMPURITIES[criterion]
    return impurity(left + right) - by_size(impurity)(left, right)


@split_impurity.mistake("scoring-a-split")
def one_impurity_only(left, right, criterion):
    """You use the same impurity whatever the criterion is."""
    return by_size(gini_of)(left, right)


one_impurity_only.also(lambda left, right, criterion: by_size(entropy_of)(left, right))


def right(X, y, weights, criterion):
    return best_splits(X, y, weights, by_size(IMPURITIES[criterion]))


def first(splits):
    return (splits[0][0], splits[1][0]) if len(splits[0]) else None


@cache
def cases():
    telling = [
        {**c, "criterion": name} for c in samples(telling_searches, 2) for name in IMPURITIES
    ]
    return [*samples(searches, 20), *samples(weighted_searches, 20), *telling]


def obeys(rule, case, compare=np.less_equal):
    """Whether the learner's split is one of those that `rule` allows."""
    split = best_split(**case)
    return split is not None and is_among(compare(case["X"][:, split[0]], split[1]), rule(**case))


def is_ever_wrong():
    return not all(obeys(right, case) for case in cases())


def follows(*rules):
    """A symptom: every split is a best one by another rule. Ties may break either way."""
    return lambda: is_ever_wrong() and any(all(obeys(r, c) for c in cases()) for r in rules)


def sides_alike(X, y, weights, criterion):
    return best_splits(X, y, weights, unweighted(IMPURITIES[criterion]))


@best_split.mistake("scoring-a-split", symptom=follows(sides_alike))
def sides_not_weighted(*arguments):
    """You add the impurities of the two sides without weighting them by their totals. That
    favours cutting off a single row.
    """
    return first(sides_alike(*arguments))


def rows_alike(X, y, weights, criterion):
    return right(X, y, np.ones(len(y)), criterion)


@best_split.mistake("weights", symptom=follows(rows_alike))
def weights_ignored(*arguments):
    """You count rows. Add up their weights instead."""
    return first(rows_alike(*arguments))


def sides_by_rows(X, y, weights, criterion):
    share, impurity = all_splits(X)[2].mean(axis=1), IMPURITIES[criterion]
    return best_splits(X, y, weights, lambda a, b: share * impurity(a) + (1 - share) * impurity(b))


@best_split.mistake("weights", symptom=follows(sides_by_rows))
def sides_weighted_by_rows(*arguments):
    """You weight each side by its number of rows. Weight it by the sum of their weights."""
    return first(sides_by_rows(*arguments))


def always(impurity):
    return lambda X, y, weights, criterion: best_splits(X, y, weights, by_size(impurity))


@best_split.mistake("scoring-a-split", symptom=follows(always(gini_of), always(entropy_of)))
def criterion_ignored(*arguments):
    """You use the same impurity whatever the criterion is."""
    return first(always(gini_of)(*arguments))


criterion_ignored.also(lambda *arguments: first(always(entropy_of)(*arguments)))


@best_split.mistake("a-split-never-hurts", symptom=follows(always(error_of)))
def errors_counted(*arguments):
    """You choose the split with the fewest errors. Choose the one with the smallest impurity."""
    return first(always(error_of)(*arguments))


def worst(X, y, weights, criterion):
    return best_splits(X, y, weights, by_size(lambda counts: -IMPURITIES[criterion](counts)))


@best_split.mistake("the-search", symptom=follows(worst))
def impurity_maximised(*arguments):
    """You keep the split with the largest impurity. Keep the one with the smallest."""
    return first(worst(*arguments))


def within(position):
    def rule(X, y, weights, criterion):
        varying = np.flatnonzero(np.ptp(X, axis=0))
        only = np.isin(np.arange(X.shape[1]), varying[[position]] if varying.size else [])
        return right(X * only, y, weights, criterion)

    return rule


@best_split.mistake("the-search", symptom=follows(within(0), within(-1)))
def one_feature_searched(*arguments):
    """Only one feature counts. Keep the best split so far outside the loop over the features, and
    return it after that loop.
    """
    return first(within(0)(*arguments))


one_feature_searched.also(lambda *arguments: first(within(-1)(*arguments)))


def right_with_strict_comparison():
    return is_ever_wrong() and all(obeys(right, case, np.less) for case in cases())


@best_split.mistake("the-search", symptom=right_with_strict_comparison)
def threshold_belongs_to_the_right(X, y, weights, criterion):
    """Your threshold is the first value of the right side, but a row equal to it goes left. Use
    the last value of the left side, or the midpoint.
    """
    features, _, goes_left = right(X, y, weights, criterion)
    return features[0], X[~goes_left[0], features[0]].min()


def wrong_only_with_repeated_values():
    # A ramp far below the gaps makes every value distinct.
    spread = [{**c, "X": c["X"] + 1e-3 * np.indices(c["X"].shape)[0]} for c in cases()]
    return is_ever_wrong() and all(obeys(right, case) for case in spread)


@best_split.mistake("the-search", symptom=wrong_only_with_repeated_values)
def cuts_between_equal_values(X, y, weights, criterion):
    """Your search goes wrong when a column repeats a value. No threshold separates equal values,
    so score a cut only where the next sorted value is larger.
    """
    ranks = X.argsort(axis=0, kind="stable").argsort(axis=0)
    feature, rank = first(right(ranks, y, weights, criterion))
    return feature, np.sort(X[:, feature])[rank]


def gives_none_without_gain():
    return best_split(**samples(fruitless_searches, 1)[0]) is None and not is_ever_wrong()


@best_split.mistake("a-split-never-hurts", symptom=gives_none_without_gain)
def none_without_gain(*arguments):
    """You return None when no split lowers the impurity. Start the best impurity so far at
    infinity, so that some split always wins.
    """
    return first(right(*arguments)) if gains(*arguments) else None


def gives_none_for_one_label():
    split = best_split(np.arange(2.0)[:, None], np.zeros(2, int), np.ones(2), "gini")
    return split is None and obeys(right, samples(fruitless_searches, 1)[0])


@best_split.mistake("a-split-never-hurts", symptom=gives_none_for_one_label)
def none_for_one_label(X, y, weights, criterion):
    """You return None when all the labels are equal. Return it only when all the rows of X are."""
    return first(right(X, y, weights, criterion)) if np.ptp(y) else None


def gives_none_above_one_bit():
    X = np.arange(8.0)[:, None]
    two, eight = (best_split(X, np.arange(8) % k, np.ones(8), "entropy") for k in (2, 8))
    return two is not None and eight is None


@best_split.mistake("entropy", symptom=gives_none_above_one_bit)
def best_starts_at_one(X, y, weights, criterion):
    """You miss splits whose impurity is 1 or more, as entropy can be with several classes. Start
    the best impurity so far at infinity.
    """
    splits = right(X, y, weights, criterion)
    scores = scores_of(splits[2], y, weights, by_size(IMPURITIES[criterion]))
    return first(splits) if (scores < 1).any() else None


def misses_only_among_many_rows():
    misses = not all(obeys(right, case) for case in samples(long_searches, 4))
    return misses and not is_ever_wrong()


@best_split.mistake("the-search", symptom=misses_only_among_many_rows)
def thresholds_sampled(X, y, weights, criterion):
    """Among many rows you try only some thresholds. Try every gap between neighbouring values."""
    rows = slice(None, None, 1 + len(X) // 20)
    return first(right(X[rows], y[rows], weights[rows], criterion))


def splits_equal_rows():
    split = best_split(np.ones((2, 1)), np.array([0, 1]), np.ones(2), "gini")
    return split is not None and not is_ever_wrong()


@best_split.mistake("the-search", symptom=splits_equal_rows)
def empty_side_allowed(X, y, weights, criterion):
    """You return a split when no threshold leaves rows on both sides. Return None then."""
    return first(right(X, y, weights, criterion)) or (0, X[0, 0])


def wrong_only_with_light_rows():
    light = [case for whole in samples(light_searches, 3) for case in with_both_ends(**whole)]
    if not all(obeys(right, {**case, "weights": np.ones(len(case["y"]))}) for case in light):
        return False
    try:
        copes = all(obeys(right, case) for case in light)
    except Failure as failure:
        if failure.lost:
            raise
        copes = False
    return not copes and not is_ever_wrong()


@best_split.mistake("weights", symptom=wrong_only_with_light_rows)
def light_side_rounded_away(X, y, weights, criterion):
    """Your search goes wrong when one side is very light. The total minus the other side then
    rounds to 0, so add up each side from its own rows.
    """
    features, thresholds, goes_left = all_splits(X)
    counts = np.eye(y.max() + 1)[y] * weights[:, None]
    left = goes_left @ counts
    scores = by_size(IMPURITIES[criterion])(left, counts.sum(axis=0) - left)
    return (features[scores.argmin()], thresholds[scores.argmin()]) if len(scores) else None
