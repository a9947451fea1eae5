from itertools import combinations, product
from math import comb

import numpy as np

from checks.shared import datasets
from checks.shared.base_learners import average, best_split
from checks.shared.resampling import (
    expect_bootstrap_law,
    expect_chance,
    expect_every_row_drawn,
    expect_frequencies,
    expect_independent_samples,
    unordered,
)
from mlkata.kit import (
    Indices,
    Predictor,
    Spy,
    expect,
    expect_at_most,
    expect_close,
    expect_equal,
    generator,
    learner,
    oracle,
    unshown,
)

from .comparisons import expect_same_predictor


def subsets(draw):
    d = draw.size(1, 9)
    return {"d": d, "k": draw.size(1, d), "rng": draw.generator()}


def trees(draw):
    """Even numbers, so that the thresholds are whole and `queries` can avoid them."""
    n, d = draw.size(2, 14), draw.size(1, 4)
    X = 2 * draw.grid(n, d, low=-2, high=3)
    shape = {"k": draw.size(1, d), "depth": draw.size(1, 3), "rng": draw.generator()}
    return {"best_split": best_split, "X": X, "y": draw.array(n), **shape}


def cramped_trees(draw):
    """Equal rows and constant features, with depth to spare or none at all."""
    tree = trees(draw)
    X = 2 * draw.grid(*tree["X"].shape, high=1)
    X[:, 0] = 2
    n = draw.choice(len(X), len(X), 1)
    return {**tree, "X": X[:n], "y": tree["y"][:n], "depth": draw.choice(6, 0, 6)}


def forests(draw):
    n, d = draw.size(2, 9), draw.size(1, 4)
    data = {"X": draw.array(n, d), "y": draw.array(n)}
    return {"fit_tree": fit_random_stump, **data, "B": draw.size(1, 5), "rng": draw.generator()}


def queries(X):
    return np.vstack([X, X[::-1, ::-1] + 0.5])


def fit_random_stump(X, y, rng):
    j = rng.integers(X.shape[1])
    threshold = rng.choice(X[:, j])
    low = X[:, j] <= threshold
    left, right = y[low].mean(), (y if low.all() else y[~low]).mean()
    return lambda X_new: np.where(X_new[:, j] <= threshold, left, right)


def split_in_half(X, y, features):
    j = min(features)
    return (int(j), float(X[:, j].mean())) if len(X) > 1 else None


def examples(X, y):
    """The examples in a form that ignores their order."""
    return tuple(sorted(map(tuple, np.column_stack([X, y]).tolist())))


def replayed(calls, X, y, depth, goes_left=np.less_equal, leaf=np.mean):
    """The tree that the docstring describes, given the features that each node drew."""
    drawn = {}
    for rows, targets, features in calls:
        drawn.setdefault(examples(rows, targets), set()).add(unordered(list(features)))

    def grow(X, y, depth):
        split = None
        if depth and np.ptp(y):
            sets = sorted(drawn.get(examples(X, y), []))
            summary = "A node that has depth left was never passed to best_split, with all columns."
            expect(bool(sets) or (X[0] == X).all(), summary, its_rows=X, its_targets=y)
            expect(len(sets) < 2, "A node drew its features more than once.", its_features=sets)
            split = best_split(X, y, sets[0]) if sets else None
        if split is None:
            return lambda X_new: np.full(len(X_new), leaf(y))
        j, threshold = split
        low = X[:, j] <= threshold
        left, right = grow(X[low], y[low], depth - 1), grow(X[~low], y[~low], depth - 1)
        return lambda X_new: np.where(goes_left(X_new[:, j], threshold), left(X_new), right(X_new))

    return grow(X, y, depth)


def features_by_node(d, k, key, depth=5):
    """The features drawn in a full tree, by each node's (first row, number of rows)."""
    y, spy = np.arange(2.0**depth), Spy(split_in_half)
    fit_random_tree(spy, np.tile(y[:, None], d), y, k, depth, generator("nodes", key))
    return {(int(y.min()), len(y)): unordered(list(f)) for _, y, f in spy.calls if len(y) > 1}


def families(nodes):
    """The features of each parent and of its two children."""
    return [
        (nodes[first, size], nodes[first, size // 2], nodes[first + size // 2, size // 2])
        for first, size in nodes
        if size > 2
    ]


def what_trees_get(n, B, rng):
    """Each tree's rows, and the first number that its generator gives."""
    samples, numbers = [], []

    def fit_tree(X, y, rng):
        samples.append(X[:, 0].astype(int))
        numbers.append(rng.random())
        return lambda X_new: np.zeros(len(X_new))

    fit_forest(fit_tree, np.arange(float(n))[:, None], np.arange(float(n)), B, rng)
    return samples, numbers


def uniform_law(d, k):
    return dict.fromkeys(combinations(range(d), k), 1 / comb(d, k))


@oracle
def sklearn_tree(X, y, depth):
    from sklearn.tree import DecisionTreeRegressor

    return DecisionTreeRegressor(max_depth=depth, random_state=0).fit(X, y).predict(X)


@learner(inputs=subsets, examples=20)
def sample_features(d, k, rng):
    return Indices(k, below=d)


@learner(inputs=trees, examples=15)
def fit_random_tree(best_split, X, y, k, depth, rng):
    return Predictor(queries(X))


@learner(inputs=forests, examples=10)
def fit_forest(fit_tree, X, y, B, rng):
    return Predictor(queries(X))


def feature_sets(d, k, draws):
    first = sample_features(d, k, generator("features", 0))
    with unshown():
        rest = [sample_features(d, k, generator("features", i)) for i in range(1, draws)]
    return [unordered(features) for features in [first, *rest]]


@sample_features.claim("sampling-features")
def test_features_are_different(d, k, rng):
    """No feature is drawn twice."""
    features = sample_features(d, k, rng)
    expect(len(set(features)) == k, "A feature is repeated.", your_features=features)


@sample_features.claim("sampling-features")
def test_every_set_is_equally_likely():
    """Over many generators, each set of k features is as frequent as any other."""
    for d, k, draws in [(3, 1, 150), (4, 2, 600), (4, 3, 250)]:
        expect_frequencies(feature_sets(d, k, draws), uniform_law(d, k), "the set of features")


@sample_features.claim("sampling-features")
def test_each_feature_has_its_share():
    """Among many features, each is drawn with probability k/d."""
    d, k = 40, 18
    sets = feature_sets(d, k, 150)
    for j in range(d):  # With the test below, a false alarm has probability under 41 * 1e-11.
        expect_chance([j in s for s in sets], k / d, f"feature {j} is drawn")
    # A biased shuffle shows only in the total. The bound also holds without replacement.
    expect_chance([j < k for s in sets for j in s], k / d, f"one of the first {k} is drawn")


def with_row_on_threshold():
    X, y = np.arange(3.0)[:, None], np.array([1.0, 2.0, 8.0])
    return fit_random_tree(split_in_half, X, y, 1, 1, generator(0))(X)


def expect_replay(X, y, k, depth, rng, X_new):
    spy = Spy(best_split)
    predict = fit_random_tree(spy, X, y, k, depth, rng)
    wanted = replayed(spy.calls, X, y, depth)
    expect_same_predictor(predict, wanted, X_new, versus="from the features that you drew")


@fit_random_tree.claim("sampling-features", examples=10)
def test_each_split_sees_k_features(X, y, k, depth, rng):
    """Each call of best_split gets all d columns, and k different features to choose from."""
    spy = Spy(best_split)
    fit_random_tree(spy, X, y, k, depth, rng)
    for rows, _, features in spy.calls:
        expect_equal(rows.shape[1], X.shape[1], "columns given to best_split", "columns of X")
        is_right = len(features) == len(set(features) & set(range(X.shape[1]))) == k
        expect(is_right, f"These are not {k} different features.", given_to_best_split=features)


@fit_random_tree.claim("the-tree")
def test_tree_follows_its_splits(X, y, k, depth, rng):
    """It predicts the mean of the leaf that best_split's answers lead to, within the depth."""
    expect_replay(X, y, k, depth, rng, queries(X))


@fit_random_tree.claim("sampling-features")
def test_each_node_draws_afresh():
    """Every node draws uniformly from all the features, whatever its parent and sibling drew."""
    grown = [features_by_node(4, 2, 0)]
    with unshown():
        grown += [features_by_node(4, 2, key) for key in range(1, 14)]
    kin = [family for nodes in grown for family in families(nodes)]
    # Each comparison brings in one new draw, so the comparisons are independent.
    inherited = [parent == child for parent, *children in kin for child in children]
    expect_chance(inherited, 1 / 6, "a node has its parent's features")
    shared = [left == right for _, left, right in kin]
    expect_chance(shared, 1 / 6, "a node has its sibling's features")
    sets = [features for nodes in grown for features in nodes.values()]
    expect_frequencies(sets, uniform_law(4, 2), "a node's set of features")


@fit_random_tree.claim("less-correlated-trees")
def test_fewer_features_give_less_correlation():
    """Stumps that see every feature are all alike, and those that see one are less correlated."""
    X = np.array(list(product((-1.0, 1.0), repeat=3)))
    y = X @ [3.0, 2.0, 1.0]

    def correlation(k, count):
        stumps = [fit_random_tree(best_split, X, y, k, 1, generator(i))(X) for i in range(count)]
        return np.corrcoef(stumps)[np.triu_indices(count, 1)].mean()

    expect_close(correlation(3, 3), 1, "mean correlation with k = d")
    # Stumps on different features are uncorrelated here, so this fails only if one feature takes
    # over 3/4 of the 70 stumps. By Hoeffding's inequality that has probability under 1e-10.
    with unshown():
        found = correlation(1, 70)
    expect_at_most("The stumps are too alike.", mean_correlation_with_k_1=found, at_most=0.75)


@fit_random_tree.claim("in-scikit-learn")
def test_tree_on_real_data():
    """On real data it follows its splits, and with k = d it fits as scikit-learn's tree does."""
    X, y = datasets.regression(rows=80)
    expect_replay(X[:50], y[:50], 3, 7, generator("real"), X)
    found = fit_random_tree(best_split, X, y, X.shape[1], 3, generator("real"))(X)
    expect_close(found, sklearn_tree(X, y, 3), "your training predictions", "scikit-learn's")


@fit_random_tree.claim("the-tree", inputs=cramped_trees, examples=12, edge=True)
def test_nodes_that_cannot_split(X, y, k, depth, rng):
    """Depth 0, a single row, equal rows and constant features all give a leaf."""
    expect_replay(X, y, k, depth, rng, queries(X))


@fit_random_tree.claim("the-tree", edge=True)
def test_threshold_goes_left():
    """A row that lies exactly on a threshold goes left, in fitting and in predicting."""
    expect_close(with_row_on_threshold(), [1.5, 1.5, 8], "your predictions")


@fit_random_tree.claim("the-tree", edge=True)
def test_targets_in_any_units():
    """It splits targets that are tiny, or large and close together."""
    for unit, offset in [(1e-15, 0), (1, 1e9)]:
        X, y = np.array([[0.0], [2.0]]), offset + unit * np.array([1.0, 3.0])
        found = fit_random_tree(best_split, X, y, 1, 1, generator(0))(X)
        summary = "The two targets differ, so each should get a leaf of its own."
        expect_close(found, y, "your predictions", tolerance=1e-3, scale=unit, summary=summary)


def integer_data():
    return np.array([[0], [0], [3], [3]]), np.array([1, 2, 4, 9])


@fit_random_tree.claim("the-tree", edge=True)
def test_tree_on_integer_data():
    """Integer data give fractional predictions."""
    X, y = integer_data()
    expect_replay(X, y, 1, 1, generator(0), X)


def expect_mean_of_trees(fit_tree, X, y, B, rng, X_new):
    spy = Spy(fit_tree)
    predict = fit_forest(spy, X, y, B, rng)
    expect_equal(len(spy.calls), B, "trees fitted", "B")
    # The spy kept a copy of each generator, so these are the same trees.
    wanted = average([fit_tree(*call) for call in spy.calls])
    expect_same_predictor(predict, wanted, X_new, versus="the mean of your trees")


@fit_forest.claim("the-forest")
def test_trees_get_whole_examples(fit_tree, X, y, B, rng):
    """Each tree gets n rows of X, with all their columns and their own targets."""
    spy = Spy(fit_tree)
    fit_forest(spy, X, y, B, rng)
    for rows, targets, _ in spy.calls:
        expect_equal(rows.shape, X.shape, "shape given to fit_tree", "shape of X")
        is_whole = set(examples(rows, targets)) <= set(examples(X, y))
        expect(is_whole, "A row has lost its target.", rows_given=rows, targets_given=targets)


@fit_forest.claim("the-forest")
def test_mean_of_b_trees(fit_tree, X, y, B, rng):
    """It fits B trees and predicts their mean."""
    expect_mean_of_trees(fit_tree, X, y, B, rng, queries(X))


@fit_forest.claim("the-forest")
def test_rows_are_bootstrap_samples():
    """The trees' rows are independent bootstrap samples."""
    samples, _ = what_trees_get(3, 600, generator("rows"))
    expect_bootstrap_law(samples, 3)
    expect_independent_samples(samples, 3)
    expect_every_row_drawn(what_trees_get(300, 36, generator("rows"))[0], 300)


@fit_forest.claim("the-forest")
def test_trees_draw_their_own_features():
    """Each tree has random numbers of its own, and another generator gives another forest."""
    (rows, first), (other_rows, second) = (what_trees_get(30, 8, generator(key)) for key in (0, 1))
    # Lenient, so that seeds drawn from a small range may collide.
    summary = "Trees share their random numbers, so they draw the same features."
    expect(len({*first, *second}) > 8, summary, first_forest=first, second_forest=second)
    is_new = list(map(unordered, rows)) != list(map(unordered, other_rows))
    expect(is_new, "Two different generators gave the same samples.")


@fit_forest.claim("the-forest")
def test_forest_on_real_data():
    """On real data too, it predicts the mean of its trees."""
    X, y = datasets.regression()
    expect_mean_of_trees(fit_random_stump, X, y, 12, generator("real"), queries(X))


@fit_forest.claim("the-forest", edge=True)
def test_forest_on_integer_data():
    """Integer data give fractional predictions."""
    X, y = integer_data()
    expect_mean_of_trees(fit_random_stump, X, y, 7, generator(0), X)
