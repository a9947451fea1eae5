import numpy as np

from checks.shared import datasets, splits
from checks.shared.splits import IMPURITIES, best_splits, by_size, is_among, scores_of
from mlkata.kit import (
    Floats,
    Indices,
    Maybe,
    Number,
    Parts,
    expect,
    expect_at_most,
    expect_close,
    learner,
    oracle,
)


def table(draw, m, k, low):
    counts = draw.grid(m, k, low=low, high=6) * draw.choice(1, 1, 0.25)
    counts[~counts.any(axis=1), 0] = 2
    return counts


def tables(draw):
    return {"counts": table(draw, draw.size(1, 4), draw.size(2, 5), low=1)}


def extreme_tables(draw):
    """A pure group and a mixed one, in tiny, ordinary and huge units."""
    k = draw.size(1, 4)
    counts = np.vstack([3 * np.eye(k)[draw.size(0, k - 1)], table(draw, 1, k, low=0)])
    return {"counts": np.vstack([counts, 1e-20 * counts[1:], 1e9 * counts[1:]])}


def sides(draw, low=1):
    m, k = draw.size(1, 4), draw.size(2, 4)
    left, right = table(draw, m, k, low), table(draw, m, k, low)
    return {"left": left, "right": right, "criterion": draw.choice(*IMPURITIES)}


def extreme_sides(draw):
    data, unit = sides(draw, low=0), draw.choice(1, 1e-20, 1e-20, 1e9)
    return {**data, "left": unit * data["left"], "right": unit * data["right"]}


def search(draw, data, weighted=False):
    n = len(data["y"])
    weights = draw.rng.choice([0.5, 1, 2, 5, 0.1], n) if weighted else np.ones(n)
    return {**data, "weights": weights, "criterion": draw.choice(*IMPURITIES)}


def gains(X, y, weights, criterion):
    """Whether some split lowers the impurity."""
    impurity = IMPURITIES[criterion]
    least = scores_of(splits.all_splits(X)[2], y, weights, by_size(impurity)).min()
    return least < impurity(np.bincount(y, weights)[None])[0] - 1e-4


def useful(draw, case):
    draw.assume(gains(**case))
    return case


def searches(draw):
    return useful(draw, search(draw, splits.labelled_rows(draw)))


def weighted_searches(draw):
    return useful(draw, search(draw, splits.labelled_rows(draw), weighted=True))


def telling_searches(draw):
    return search(draw, splits.telling_rows(draw))


def long_searches(draw):
    return search(draw, splits.one_clean_cut(draw))


def tied_searches(draw):
    return useful(draw, search(draw, splits.repeated_values(draw), draw.choice(False, True)))


def rescaled_searches(draw):
    case = useful(draw, search(draw, splits.close_values(draw), weighted=True))
    return {**case, "weights": case["weights"] * draw.choice(1, 1e-20, 1e9)}


def fruitless_searches(draw):
    return search(draw, splits.exclusive_or(draw))


def light_searches(draw):
    """The rows at both ends weigh so little that adding them to a total leaves it unchanged."""
    n = draw.size(4, 6)
    data = {"X": np.arange(float(n))[:, None], "y": 1 * (np.arange(n) >= n // 2)}
    return {**search(draw, data), "weights": np.pad(np.ones(n - 2), 1, constant_values=1e-20)}


def with_both_ends(X, y, weights, criterion):
    """The whole search, and the two rows at each end, whose only split has a light side."""
    parts = [slice(None), slice(2), slice(-2, None)]
    return [{"X": X[p], "y": y[p], "weights": weights[p], "criterion": criterion} for p in parts]


def equal_rows(draw):
    n = draw.size(1, 4)
    X = np.tile(draw.array(draw.size(1, 3)), (n, 1))
    return search(draw, {"X": X, "y": np.arange(n) % 2})


@oracle
def scipy_entropy(counts):
    from scipy.stats import entropy

    return entropy(counts, base=2, axis=1)


@oracle
def sklearn_stump(X, y, weights, criterion):
    """The class counts and impurities of the root and its two sides, and which rows go left."""
    from sklearn.tree import DecisionTreeClassifier

    model = DecisionTreeClassifier(criterion=criterion, max_depth=1, random_state=0)
    tree = model.fit(X, y, sample_weight=weights).tree_
    counts = tree.value[:, 0] * tree.weighted_n_node_samples[:, None]
    return counts, tree.impurity, model.apply(X) == 1


def wine(criterion):
    X, y = datasets.load("wine", rows=50, columns=6, standardise=False)
    return X, y, 1.0 + np.arange(len(y)) % 3, criterion


@learner(inputs=tables)
def gini(counts):
    return Floats(len(counts))


@learner(inputs=tables)
def entropy(counts):
    return Floats(len(counts))


@learner(inputs=sides)
def split_impurity(left, right, criterion):
    return Floats(len(left))


@learner(inputs=searches)
def best_split(X, y, weights, criterion):
    return Maybe(Parts(feature=Indices(below=X.shape[1]), threshold=Number()))


def rows_sent_left(X, y, weights, criterion):
    split = best_split(X, y, weights, criterion)
    expect(split is not None, "You return None, but the rows are not all equal: return a split.")
    goes_left = X[:, split[0]] <= split[1]
    summary = "Your split sends every row the same way. Neither side may be empty."
    expect(0 < goes_left.sum() < len(X), summary, your_split=split)
    return goes_left


def expect_best_split(X, y, weights, criterion):
    goes_left, score = rows_sent_left(X, y, weights, criterion), by_size(IMPURITIES[criterion])
    best = best_splits(X, y, weights, score)
    if not is_among(goes_left, best):
        yours, least = scores_of(np.array([goes_left, best[2][0]]), y, weights, score)
        expect(
            False,
            "Another split has a smaller impurity.",
            your_split=best_split(X, y, weights, criterion),
            its_impurity=yours,
            a_best_split=(best[0][0], best[1][0]),
            smallest_impurity=least,
        )


@gini.claim("gini-impurity")
def test_chance_that_two_draws_differ(counts):
    """It is the chance that two examples drawn from the group have different labels."""
    expect_close(gini(counts), splits.gini_of(counts))


@gini.claim("gini-impurity", examples=6)
def test_gini_of_equal_shares(counts):
    """With k equally common classes it is 1 - 1/k."""
    expect_close(gini(np.full_like(counts, 2)), 1 - 1 / counts.shape[1])


@gini.claim("in-scikit-learn")
def test_gini_matches_sklearn():
    """On real data it gives the impurities in scikit-learn's tree."""
    counts, impurities, _ = sklearn_stump(*wine("gini"))
    expect_close(gini(counts), impurities, versus="scikit-learn's")


@gini.claim("gini-impurity", inputs=extreme_tables, examples=8, edge=True)
def test_gini_depends_only_on_shares(counts):
    """It is 0 for a pure group, and the same for tiny and for huge counts."""
    expect_close(gini(counts), splits.gini_of(counts))


@entropy.claim("entropy")
def test_average_surprise_in_bits(counts):
    """It is the average of -log2(p) over the examples of the group."""
    expect_close(entropy(counts), splits.entropy_of(counts))


@entropy.claim("entropy", examples=6)
def test_entropy_of_equal_shares(counts):
    """With k equally common classes it is log2(k)."""
    expect_close(entropy(np.full_like(counts, 2)), np.log2(counts.shape[1]))


@entropy.claim("entropy", examples=4, edge=True)
def test_absent_class_changes_nothing(counts):
    """One more class, with no examples, leaves it as it was."""
    expect_close(entropy(np.pad(counts + 1, [(0, 0), (0, 1)])), splits.entropy_of(counts + 1))


@entropy.claim("entropy", inputs=extreme_tables, examples=8, edge=True)
def test_absent_classes_contribute_nothing(counts):
    """With absent classes, and with tiny or huge counts, it agrees with SciPy."""
    expect_close(entropy(counts), scipy_entropy(counts))


@entropy.claim("entropy", edge=True)
def test_rare_class_counts():
    """A class with a tiny share still contributes."""
    counts = np.array([[999999.0, 1.0]])
    expect_close(entropy(counts), scipy_entropy(counts))


@split_impurity.claim("scoring-a-split")
def test_sides_weighted_by_size(left, right, criterion):
    """It is the average impurity of the two sides, weighted by their totals."""
    expected = by_size(IMPURITIES[criterion])(left, right)
    expect_close(split_impurity(left, right, criterion), expected)


@split_impurity.claim("a-split-never-hurts")
def test_never_above_the_whole(left, right, criterion):
    """It is never more than the impurity of the two sides together."""
    expect_at_most(
        "Splitting made the impurity rise.",
        your_result=split_impurity(left, right, criterion),
        before_the_split=IMPURITIES[criterion](left + right),
    )


@split_impurity.claim("scoring-a-split", inputs=extreme_sides, examples=20, edge=True)
def test_absent_classes_and_any_units(left, right, criterion):
    """It is right when a side lacks a class, and for tiny and huge counts."""
    expected = by_size(IMPURITIES[criterion])(left, right)
    expect_close(split_impurity(left, right, criterion), expected)


@best_split.claim("the-search")
def test_no_split_is_better(X, y, weights, criterion):
    """An exhaustive search finds no split with a smaller impurity."""
    expect_best_split(X, y, weights, criterion)


@best_split.claim("weights", inputs=weighted_searches)
def test_rows_count_by_weight(X, y, weights, criterion):
    """It is still a best split when the rows have different weights."""
    expect_best_split(X, y, weights, criterion)


@best_split.claim("scoring-a-split", inputs=telling_searches, examples=2)
def test_follows_the_criterion(X, y, weights):
    """Where Gini, entropy and the error rate disagree, it follows the criterion given."""
    for criterion in IMPURITIES:
        expect_best_split(X, y, weights, criterion)


@best_split.claim("the-search", inputs=long_searches, examples=4)
def test_tries_every_gap(X, y, weights, criterion):
    """Among many rows, it finds the one threshold that separates the classes."""
    expect_best_split(X, y, weights, criterion)


@best_split.claim("in-scikit-learn")
def test_as_pure_as_sklearn():
    """On weighted real data its split has the same impurity as scikit-learn's."""
    for criterion, impurity in IMPURITIES.items():
        _, y, weights, _ = arguments = wine(criterion)
        both = np.array([rows_sent_left(*arguments), sklearn_stump(*arguments)[2]])
        yours, theirs = scores_of(both, y, weights, by_size(impurity))
        expect_close(yours, theirs, "impurity of your split", "scikit-learn's")


@best_split.claim("the-search", inputs=tied_searches, examples=20, edge=True)
def test_equal_values_stay_together(X, y, weights, criterion):
    """It is a best split with repeated values, constant columns and absent classes."""
    expect_best_split(X, y, weights, criterion)


@best_split.claim("a-split-never-hurts", inputs=fruitless_searches, examples=2, edge=True)
def test_splits_even_without_gain(X, y, weights, criterion):
    """It returns a split even when none lowers the impurity."""
    expect_best_split(X, y, weights, criterion)
    expect_best_split(X, 0 * y, weights, criterion)


@best_split.claim("the-search", inputs=equal_rows, examples=6, edge=True)
def test_equal_rows_cannot_be_split(X, y, weights, criterion):
    """It returns None when all the rows are equal."""
    split = best_split(X, y, weights, criterion)
    expect(split is None, "No threshold divides these rows: return None.", your_result=split)


@best_split.claim("the-search", inputs=rescaled_searches, examples=15, edge=True)
def test_any_units(X, y, weights, criterion):
    """It is a best split for values that are very close, and for tiny and huge weights."""
    expect_best_split(X, y, weights, criterion)


@best_split.claim("weights", inputs=light_searches, examples=3, edge=True)
def test_very_light_rows(X, y, weights, criterion):
    """It is a best split when some rows are far lighter than the rest, or fill a side alone."""
    for case in with_both_ends(X, y, weights, criterion):
        expect_best_split(**case)
