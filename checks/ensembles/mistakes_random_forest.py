import numpy as np

from checks.shared.base_learners import average, best_split
from checks.shared.resampling import unordered
from mlkata.kit import Spy, close, generator, samples

from .sampling_mistakes import add_sampling_mistakes
from .test_random_forest import (
    families,
    feature_sets,
    features_by_node,
    fit_forest,
    fit_random_stump,
    fit_random_tree,
    integer_data,
    queries,
    replayed,
    sample_features,
    trees,
    what_trees_get,
    with_row_on_threshold,
)


def has_repeats(sets):
    return len(set(sets)) > 1 and any(len(set(s)) < len(s) for s in sets)


@sample_features.mistake("sampling-features", symptom=lambda: has_repeats(feature_sets(5, 4, 12)))
def features_repeat(d, k, rng):
    """You draw with replacement, so a feature can come up twice. rng.choice has replace=False."""
    return rng.integers(d, size=k)


@sample_features.mistake("sampling-features", symptom=lambda: len(set(feature_sets(9, 4, 8))) == 1)
def always_the_same_features(d, k, rng):
    """The features are the same for every rng. Draw them with it, from all d."""
    return np.arange(k)


always_the_same_features.also(lambda d, k, rng: generator(0).permutation(d)[:k])
always_the_same_features.also(lambda d, k, rng: rng.permutation(k))


def misses_an_end():
    return set().union(*feature_sets(5, 2, 60)) in ({0, 1, 2, 3}, {1, 2, 3, 4})


@sample_features.mistake("sampling-features", symptom=misses_an_end)
def end_feature_never_drawn(d, k, rng):
    """The first or the last feature is never drawn. Choose among all of 0 to d - 1."""
    return rng.permutation(max(d - 1, k))[:k]


def always_neighbours():
    sets = set(feature_sets(9, 2, 40))
    return len(sets) > 3 and all(second - first in {1, 8} for first, second in sets)


@sample_features.mistake("sampling-features", symptom=always_neighbours)
def neighbouring_features(d, k, rng):
    """The features are always neighbours. Every set of k must be possible, not only a slice."""
    return (rng.integers(d) + np.arange(k)) % d


def favours_the_first():
    sets = feature_sets(40, 18, 150)
    is_varied = len(set(sets)) == 150 and not has_repeats(sets)
    return is_varied and len(set().union(*sets)) == 40 and np.mean(np.array(sets) < 18) > 0.52


@sample_features.mistake("sampling-features", symptom=favours_the_first)
def biased_shuffle(d, k, rng):
    """The first features come up too often, as when each swap of a shuffle may pick any position.
    Swap position i only with one from i onwards, or use rng.permutation.
    """
    features = np.arange(d)
    for i, j in enumerate(rng.integers(d, size=k)):
        features[[i, j]] = features[[j, i]]
    return features[:k]


def grown(best_split, X, y, depth, features_at, goes_left=np.less_equal, leaf=np.mean):
    """A tree whose nodes take their features from `features_at(depth)`."""
    split = best_split(X, y, features_at(depth)) if depth > 0 else None
    if split is None:
        return lambda X_new: np.full(len(X_new), leaf(y))
    j, threshold = split
    left, right = (
        grown(best_split, X[side], y[side], depth - 1, features_at, goes_left, leaf)
        for side in (X[:, j] <= threshold, X[:, j] > threshold)
    )
    return lambda X_new: np.where(goes_left(X_new[:, j], threshold), left(X_new), right(X_new))


def afresh(X, k, rng):
    return lambda depth: rng.permutation(X.shape[1])[:k]


def node_sets(k=3):
    return list(features_by_node(9, k, 0).values())


@fit_random_tree.mistake("sampling-features", symptom=lambda: set(node_sets()) == {tuple(range(9))})
def features_not_sampled(best_split, X, y, k, depth, rng):
    """Every split may use every feature, which is plain bagging. Give best_split only k."""
    return grown(best_split, X, y, depth, lambda depth: np.arange(X.shape[1]))


def one_set_throughout():
    return [len(features) for features in set(node_sets())] == [3] and not cuts_columns()


@fit_random_tree.mistake("sampling-features", symptom=one_set_throughout)
def features_drawn_once(best_split, X, y, k, depth, rng):
    """The whole tree uses one set of features. Draw a new set at every node."""
    features = rng.permutation(X.shape[1])[:k]
    return grown(best_split, X, y, depth, lambda depth: features)


def siblings_agree():
    nodes = features_by_node(9, 3, 0)
    return len(set(nodes.values())) > 1 and all(a == b for _, a, b in families(nodes))


@fit_random_tree.mistake("sampling-features", symptom=siblings_agree)
def siblings_share_features(best_split, X, y, k, depth, rng):
    """The two children of a node get the same features. Let each draw its own from rng."""
    levels = [rng.permutation(X.shape[1])[:k] for _ in range(depth + 1)]
    return grown(best_split, X, y, depth, levels.__getitem__)


@fit_random_tree.mistake("sampling-features", symptom=lambda: has_repeats(node_sets(6)))
def node_features_repeat(best_split, X, y, k, depth, rng):
    """A node's features are drawn with replacement. It needs k different ones."""
    return grown(best_split, X, y, depth, lambda depth: rng.integers(X.shape[1], size=k))


def shapes_given_to_a_failing_search():
    spy = Spy(lambda X, y, features: None)
    fit_random_tree(spy, np.eye(5), np.arange(5.0), 2, 1, generator(0))
    return [rows.shape for rows, _, _ in spy.calls]


def cuts_columns():
    return shapes_given_to_a_failing_search() == [(5, 2)]


@fit_random_tree.mistake("the-tree", symptom=cuts_columns)
def columns_cut_out(best_split, X, y, k, depth, rng):
    """You pass only k columns of X, so best_split numbers them differently. Pass all d, with the
    indices of the k that it may use.
    """
    columns = rng.permutation(X.shape[1])[:k]
    return grown(best_split, X[:, columns], y, depth, lambda depth: np.arange(k))


def asks_again():
    return len(shapes_given_to_a_failing_search()) > 1


@fit_random_tree.mistake("the-tree", symptom=asks_again)
def other_features_tried(best_split, X, y, k, depth, rng):
    """When best_split gives None you try other features. Here that node is a leaf."""

    def split(X, y, features):
        return best_split(X, y, features) or best_split(X, y, np.arange(X.shape[1]))

    return grown(split, X, y, depth, afresh(X, k, rng))


def truncates_only_integers():
    X, y = integer_data()
    whole, real = (
        fit_random_tree(best_split, X * one, y * one, 1, 1, generator(0))(X * one)
        for one in (1, 1.0)
    )
    return close(whole, [1, 1, 6, 6]) and close(real, [1.5, 1.5, 6.5, 6.5])


@fit_random_tree.mistake("the-tree", symptom=truncates_only_integers)
def stored_as_integers(best_split, X, y, k, depth, rng):
    """The predictions take the type of X or y, so integers cut off the fractions. Use floats."""
    predict = grown(best_split, X, y, depth, afresh(X, k, rng))
    return lambda X_new: predict(X_new).astype(y.dtype)


def replays_with(more_depth=0, **changes):
    """A symptom: the predictions are those of a tree with this change, and not all are right."""

    def symptom():
        is_wrong = False
        for case in samples(trees, 12):
            X, y, depth, spy = case["X"], case["y"], case["depth"], Spy(best_split)
            X_new = np.vstack([queries(X), X + 1])
            found = fit_random_tree(spy, X, y, case["k"], depth, case["rng"])(X_new)
            if not close(found, replayed(spy.calls, X, y, depth + more_depth, **changes)(X_new)):
                return False
            is_wrong |= more_depth < 0 or not close(found, replayed(spy.calls, X, y, depth)(X_new))
        return is_wrong

    return symptom


@fit_random_tree.mistake("the-tree", symptom=replays_with(more_depth=1))
def one_level_too_deep(best_split, X, y, k, depth, rng):
    """The tree has one level too many. With depth 0 it is a single leaf."""
    return grown(best_split, X, y, depth + 1, afresh(X, k, rng))


@fit_random_tree.mistake("the-tree", symptom=replays_with(more_depth=-1))
def one_level_too_shallow(best_split, X, y, k, depth, rng):
    """The tree has one level too few. With depth 1 it still makes one split."""
    return grown(best_split, X, y, depth - 1, afresh(X, k, rng))


@fit_random_tree.mistake("the-tree", symptom=replays_with(goes_left=np.greater))
def sides_swapped(best_split, X, y, k, depth, rng):
    """The new rows go down the wrong side. Predict with the same comparison that you fit with."""
    return grown(best_split, X, y, depth, afresh(X, k, rng), goes_left=np.greater)


def compares_strictly():
    """In predicting, in fitting, or in both."""
    return any(close(with_row_on_threshold(), p) for p in ([1.5, 8, 8], [1, 1, 5], [1, 5, 5]))


@fit_random_tree.mistake("the-tree", symptom=compares_strictly)
def threshold_goes_right(best_split, X, y, k, depth, rng):
    """You compare with <, so a row on the threshold goes right. Fit and predict with <=."""
    return grown(best_split, X, y, depth, afresh(X, k, rng), goes_left=np.less)


def merges_close_targets():
    def leaves(*y):
        X = np.array([[0.0], [2.0]])
        return len(set(fit_random_tree(best_split, X, np.array(y), 1, 1, generator(0))(X)))

    return leaves(1.0, 3.0) == 2 and 1 in {leaves(1e-15, 3e-15), leaves(1e9 + 1, 1e9 + 3)}


@fit_random_tree.mistake("the-tree", symptom=merges_close_targets)
def close_targets_taken_as_equal(best_split, X, y, k, depth, rng):
    """You stop where the targets are only close, as np.allclose would. Compare them with ==."""

    def split(X, y, features):
        return None if np.allclose(y, y[0]) else best_split(X, y, features)

    return grown(split, X, y, depth, afresh(X, k, rng))


def looks_feature_up():
    """Told to split on feature 0, which cuts off row 0, it uses the first one that it drew."""
    X, used, first = np.eye(9), [], []
    for key in range(5):
        spy = Spy(lambda X, y, features: (0, 0.5) if len(X) == 9 else None)
        used.append(fit_random_tree(spy, X, np.arange(9.0), 3, 1, generator(key))(X))
        first.append(next(iter(spy.calls[0][2])))
    return [np.abs(p - np.median(p)).argmax() for p in used] == first and any(first)


@fit_random_tree.mistake("the-tree", symptom=looks_feature_up)
def feature_looked_up_again(best_split, X, y, k, depth, rng):
    """You look best_split's feature up among those that you drew. It is already a column of X."""

    def split(X, y, features):
        found = best_split(X, y, features)
        if found is None:
            return None
        j, threshold = features[found[0]], found[1]
        return (j, threshold) if X[:, j].min() <= threshold < X[:, j].max() else None

    return grown(split, X, y, depth, afresh(X, k, rng))


def forest_on(sampler):
    return lambda fit_tree, X, y, B, rng: average(
        [fit_tree(X[rows], y[rows], rng) for rows in sampler(len(y), B, rng)]
    )


add_sampling_mistakes(
    fit_forest, "the-forest", lambda n, B, rng: what_trees_get(n, B, rng)[0], forest_on
)


def bootstraps(y, B, rng):
    return rng.integers(len(y), size=(B, len(y)))


def watched_forest():
    """A forest on rows that repeat their target, and the calls that it made."""
    y, spy = np.arange(20.0), Spy(fit_random_stump)
    X = np.tile(y[:, None], 4)
    return fit_forest(spy, X, y, 5, generator(0)), spy.calls, X


def targets_astray():
    return any(not np.array_equal(X[:, 0], y) for X, y, _ in watched_forest()[1])


@fit_forest.mistake("the-forest", symptom=targets_astray)
def targets_not_resampled(fit_tree, X, y, B, rng):
    """The rows and the targets are not picked together. Index X and y with the same sample."""
    return average([fit_tree(X[rows], y, rng) for rows in bootstraps(y, B, rng)])


@fit_forest.mistake(
    "sampling-features", symptom=lambda: any(X.shape[1] < 4 for X, _, _ in watched_forest()[1])
)
def features_sampled_per_tree(fit_tree, X, y, B, rng):
    """You drop columns before fitting a tree. Pass them all: the tree samples at each split."""
    return average(
        [
            fit_tree(X[rows, :-1] if X.shape[1] > 1 else X[rows], y[rows], rng)
            for rows in bootstraps(y, B, rng)
        ]
    )


def same_numbers():
    rows, numbers = what_trees_get(30, 6, generator(0))
    return len(set(numbers)) == 1 and len(set(map(unordered, rows))) == 6


@fit_forest.mistake("the-forest", symptom=same_numbers)
def trees_share_a_seed(fit_tree, X, y, B, rng):
    """Every tree gets a generator in the same state, so all draw the same features. Pass rng."""
    return average([fit_tree(X[rows], y[rows], generator(0)) for rows in bootstraps(y, B, rng)])


def same_numbers_for_every_rng():
    (rows, first), (other_rows, second) = (what_trees_get(30, 6, generator(key)) for key in (0, 1))
    return first == second and len(set(first)) == 6 and not np.array_equal(rows, other_rows)


@fit_forest.mistake("the-forest", symptom=same_numbers_for_every_rng)
def trees_have_fixed_seeds(fit_tree, X, y, B, rng):
    """The trees' generators do not depend on rng, so every forest draws the same features."""
    drawn = enumerate(bootstraps(y, B, rng))
    return average([fit_tree(X[rows], y[rows], generator(b)) for b, rows in drawn])


def combines_by(*ways):
    def symptom():
        predict, calls, X = watched_forest()
        each = np.array([fit_random_stump(*call)(X) for call in calls])
        return len(calls) == 5 and any(close(predict(X), way(each)) for way in ways)

    return symptom


@fit_forest.mistake("the-forest", symptom=combines_by(lambda each: each.sum(axis=0)))
def trees_summed(fit_tree, X, y, B, rng):
    """You add up the trees' predictions, but do not divide by B."""
    predict = forest_on(lambda n, B, rng: bootstraps(y, B, rng))(fit_tree, X, y, B, rng)
    return lambda X_new: B * predict(X_new)


@fit_forest.mistake("the-forest", symptom=combines_by(lambda each: each[-1]))
def only_the_last_tree(fit_tree, X, y, B, rng):
    """Only the last tree counts. Keep every tree in a list, and average over that."""
    return [fit_tree(X[rows], y[rows], rng) for rows in bootstraps(y, B, rng)][-1]
