from dataclasses import dataclass
from functools import cache

import numpy as np

from checks.shared.splits import (
    best_splits,
    by_size,
    entropy_of,
    error_of,
    gini_of,
    is_among,
    scores_of,
    unweighted,
)
from mlkata.kit import Failure, samples

from .test_decision_tree import (
    GINI,
    fruitless_problems,
    grow_tree,
    labels_from,
    nodes,
    predict_tree,
    problems,
    reason_to_stop,
    telling_problems,
)


def altered(tree, change):
    """The tree with `change` applied to every split."""
    if "label" in tree:
        return tree
    return change({**tree, **{side: altered(tree[side], change) for side in ("left", "right")}})


@predict_tree.mistake("predicting")
def sides_swapped(tree, X_new):
    """You send small values right. A value that is at most the threshold goes left."""
    return labels_from(
        altered(tree, lambda s: {**s, "left": s["right"], "right": s["left"]}), X_new
    )


@predict_tree.mistake("predicting")
def equal_goes_right(tree, X_new):
    """You send a value that equals the threshold right. Compare with <=, not <."""
    return labels_from(tree, np.nextafter(X_new, np.inf))


@predict_tree.mistake("predicting")
def one_feature_throughout(tree, X_new):
    """You test the same feature at every split. Read it from the node that you are at."""
    return labels_from(altered(tree, lambda split: {**split, "feature": tree["feature"]}), X_new)


one_feature_throughout.also(lambda t, X: labels_from(altered(t, lambda s: {**s, "feature": 0}), X))


@predict_tree.mistake("predicting")
def row_order_lost(tree, X_new):
    """Your labels come out grouped by leaf. Put each back at the position of its row."""
    leaves = sorted((node for node in nodes(tree, X_new) if node.is_leaf), key=lambda n: n.path)
    return [leaf.tree["label"] for leaf in leaves for _ in leaf.rows]


@predict_tree.mistake("predicting")
def not_back_to_the_root(tree, X_new):
    """Every row gets the first row's label. Start again from the root for each row."""
    return np.repeat(labels_from(tree, X_new[:1]), len(X_new))


def trips_over_zero():
    def raises(feature, label):
        tree = {"feature": feature, "threshold": 0.5, "left": {"label": label}}
        return predict_tree.raises({**tree, "right": {"label": 2}}, np.zeros((1, 2)))

    return not raises(1, 1) and "KeyError" in (raises(0, 1), raises(1, 0))


@predict_tree.mistake("predicting", symptom=trips_over_zero)
def zero_taken_for_missing(tree, X_new):
    """You take label 0 or feature 0 for a missing key, because 0 counts as False. Recognise a leaf
    with `"label" in tree`.
    """

    def label(node, x):
        while not node.get("label"):
            node = node["left" if x[node["feature"]] <= node["threshold"] else "right"]
        return node["label"]

    return [label(tree, x) for x in X_new]


def commonest(y):
    return np.flatnonzero(np.bincount(y) == np.bincount(y).max())


@dataclass(frozen=True)
class Rules:
    """A way to grow trees. Ties may break either way, so it can also recognise its own trees."""

    score: object = GINI
    stops: object = reason_to_stop
    labels: object = commonest

    def splits(self, X, y):
        return best_splits(X, y, np.ones(len(y)), self.score)

    def grow(self, X, y, max_depth):
        if self.stops(X, y, max_depth):
            return {"label": self.labels(y)[0]}
        feature, threshold, goes_left = (part[0] for part in self.splits(X, y))
        left, right = (self.grow(X[s], y[s], max_depth - 1) for s in (goes_left, ~goes_left))
        return {"feature": feature, "threshold": threshold, "left": left, "right": right}

    def allow(self, X, y, max_depth):
        def fits(node):
            rows, labels = X[node.rows], y[node.rows]
            if not len(rows):
                return False
            if self.stops(rows, labels, max_depth - len(node.path)):
                return node.is_leaf and node.tree["label"] in self.labels(labels)
            return not node.is_leaf and is_among(node.goes_left(X), self.splits(rows, labels))

        return all(map(fits, nodes(grow_tree(X, y, max_depth), X)))


@cache
def cases():
    return [*samples(problems, 25), *samples(telling_problems, 2), *samples(fruitless_problems, 1)]


def follows(*all_rules):
    """A symptom: some tree is wrong, and all are right by other rules."""

    def obeys(rules):
        return all(rules.allow(**case) for case in cases())

    return lambda: any(map(obeys, all_rules)) and not obeys(Rules())


DEEPER = Rules(stops=lambda X, y, levels: reason_to_stop(X, y, levels + 1))
SHALLOWER = Rules(stops=lambda X, y, levels: reason_to_stop(X, y, levels - 1))
UNLIMITED = Rules(stops=lambda X, y, levels: reason_to_stop(X, y, 1))
RESTLESS = Rules(stops=lambda X, y, levels: reason_to_stop(X, np.arange(len(y)), levels))
UNWEIGHTED = Rules(score=unweighted(gini_of))
ENTROPY, ERRORS = Rules(score=by_size(entropy_of)), Rules(score=by_size(error_of))
FIRST_LABEL, LEAST_LABEL = Rules(labels=lambda y: y[:1]), Rules(labels=lambda y: [y.min()])
POSITION = Rules(labels=lambda y: commonest(np.unique(y, return_inverse=True)[1]))


@grow_tree.mistake("when-to-stop", symptom=follows(DEEPER))
def one_level_too_deep(X, y, max_depth):
    """Your tree is one level too deep. With max_depth = 0 it is a leaf, and with 1 a stump."""
    return DEEPER.grow(X, y, max_depth)


@grow_tree.mistake("when-to-stop", symptom=follows(SHALLOWER))
def one_level_too_shallow(X, y, max_depth):
    """Your tree stops one level early. Depth counts splits, so max_depth = 1 allows one."""
    return SHALLOWER.grow(X, y, max_depth)


@grow_tree.mistake("when-to-stop", symptom=follows(UNLIMITED))
def depth_ignored(X, y, max_depth):
    """Your tree grows past max_depth. Pass max_depth - 1 to both sides, and stop at 0."""
    return UNLIMITED.grow(X, y, max_depth)


@grow_tree.mistake("when-to-stop", symptom=follows(RESTLESS))
def pure_nodes_split(X, y, max_depth):
    """You go on splitting rows that all have one label. Make a leaf of them."""
    return RESTLESS.grow(X, y, max_depth)


def stops_without_gain(X, y, levels):
    if reason_to_stop(X, y, levels):
        return True
    least = scores_of(Rules().splits(X, y)[2], y, np.ones(len(y)), GINI)[0]
    return least > gini_of(np.bincount(y)[None])[0] - 1e-9


@grow_tree.mistake("when-to-stop", symptom=follows(Rules(stops=stops_without_gain)))
def gives_up_without_gain(X, y, max_depth):
    """You stop when no split lowers the impurity. Split anyway: the next level may gain."""
    return Rules(stops=stops_without_gain).grow(X, y, max_depth)


def splits_from(rows):
    return Rules(stops=lambda X, y, levels: len(y) < rows or reason_to_stop(X, y, levels))


@grow_tree.mistake("when-to-stop", symptom=follows(*map(splits_from, (3, 4, 5, 6))))
def small_nodes_not_split(X, y, max_depth):
    """You make a leaf of any node with few rows. Split even two rows, if their labels differ."""
    return splits_from(3).grow(X, y, max_depth)


@grow_tree.mistake("growing", symptom=follows(UNWEIGHTED))
def sides_not_weighted(X, y, max_depth):
    """You add the impurities of the two sides without weighting them by their numbers of rows."""
    return UNWEIGHTED.grow(X, y, max_depth)


@grow_tree.mistake("growing", symptom=follows(ENTROPY, ERRORS))
def other_criterion(X, y, max_depth):
    """You split by entropy or by the number of errors. This tree uses Gini impurity."""
    return ENTROPY.grow(X, y, max_depth)


other_criterion.also(ERRORS.grow)


@grow_tree.mistake("growing", symptom=follows(FIRST_LABEL, LEAST_LABEL))
def label_without_a_vote(X, y, max_depth):
    """A leaf takes the first or the smallest label of its rows. Take the most common."""
    return FIRST_LABEL.grow(X, y, max_depth)


label_without_a_vote.also(LEAST_LABEL.grow)


@grow_tree.mistake("growing", symptom=follows(POSITION))
def position_instead_of_label(X, y, max_depth):
    """A leaf holds a position among its distinct labels. Look up the label at that position."""
    return POSITION.grow(X, y, max_depth)


def merged(tree):
    if "label" in tree:
        return tree
    left, right = merged(tree["left"]), merged(tree["right"])
    return left if "label" in left and left == right else {**tree, "left": left, "right": right}


def prunes_twin_leaves():
    X = np.arange(7.0)[:, None]
    twins, distinct = np.array([0, 0, 0, 1, 0, 0, 0]), np.array([0, 0, 0, 1, 1, 1, 1])
    splits_deeper = "left" in grow_tree(X, twins, 2)
    return "label" in grow_tree(X, twins, 1) and splits_deeper and Rules().allow(X, distinct, 1)


@grow_tree.mistake("when-to-stop", symptom=prunes_twin_leaves)
def twin_leaves_merged(X, y, max_depth):
    """You undo a split whose two leaves have the same label. This tree is not pruned: keep it."""
    return merged(Rules().grow(X, y, max_depth))


def wrong_only_with_equal_rows():
    try:
        copes = Rules().allow(np.zeros((2, 1)), np.array([0, 1]), 2)
    except Failure as failure:
        if failure.lost:
            raise
        copes = False
    return not copes and all(Rules().allow(**case) for case in cases())


@grow_tree.mistake("when-to-stop", symptom=wrong_only_with_equal_rows)
def equal_rows_split(X, y, max_depth):
    """You try to split equal rows that have different labels. No threshold can, and best_split
    returns None for them: make a leaf.
    """
    return Rules(stops=lambda X, y, levels: levels == 0 or len(set(y)) == 1).grow(X, y, max_depth)
