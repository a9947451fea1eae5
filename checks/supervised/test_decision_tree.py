from dataclasses import dataclass

import numpy as np

from checks.shared import datasets, splits
from checks.shared.splits import best_splits, by_size, gini_of, is_among, scores_of
from mlkata.kit import (
    Indices,
    Integer,
    Integers,
    Number,
    Record,
    expect,
    expect_equal,
    learner,
    oracle,
)

GINI = by_size(gini_of)


class Tree(Record):
    """A leaf or a split. Further keys do no harm."""

    def __init__(self, d):
        super().__init__(feature=Indices(below=d), threshold=Number(), left=self, right=self)

    def conform(self, value, place):
        if not isinstance(value, dict) or not value.keys() & {"label", "left"}:
            wanted = "a dict with the key 'label', or with 'feature', 'threshold', 'left', 'right'"
            raise place.wrong(value, wanted)
        if value.get("left") is None:
            return Record(label=Integer()).conform(value, place)
        return super().conform(value, place)


@dataclass
class Node:
    """Part of a tree, with the rows that reach it."""

    tree: dict
    rows: np.ndarray
    path: tuple = ()

    @property
    def is_leaf(self):
        return "label" in self.tree

    @property
    def name(self):
        return "tree" + "".join(f"[{side!r}]" for side in self.path)

    def goes_left(self, X):
        return X[self.rows, self.tree["feature"]] <= self.tree["threshold"]


def nodes(tree, X):
    """Every node, level by level."""
    found = [Node(tree, np.arange(len(X)))]
    for node in found:
        if not node.is_leaf:
            for side, chosen in [("left", node.goes_left(X)), ("right", ~node.goes_left(X))]:
                found.append(Node(node.tree[side], node.rows[chosen], (*node.path, side)))
    return found


def labels_from(tree, X):
    labels = np.zeros(len(X), dtype=int)
    for node in nodes(tree, X):
        labels[node.rows] = node.tree.get("label", 0)
    return labels


def random_tree(draw, d, depth, thresholds):
    if depth == 0:
        return {"label": int(draw.rng.choice([0, 1, 2, 3, 4, 5, 300]))}
    depths = draw.rng.permutation([depth - 1, draw.rng.integers(depth)])
    left, right = (random_tree(draw, d, each, thresholds) for each in depths)
    feature, threshold = int(draw.rng.integers(d)), float(draw.rng.choice(thresholds))
    return {"feature": feature, "threshold": threshold, "left": left, "right": right}


def predictions(draw):
    """No value equals a threshold."""
    d = draw.size(1, 4)
    tree = random_tree(draw, d, draw.size(1, 4), [-1.25, -0.25, 0.75, 1.25])
    return {"tree": tree, "X_new": draw.array(draw.size(1, 8), d)}


def boundary_predictions(draw):
    d, unit = draw.size(1, 2), draw.choice(1, 1, 1e-20)
    tree = random_tree(draw, d, draw.size(1, 3), [0, unit])
    return {"tree": tree, "X_new": unit * draw.grid(draw.size(4, 8), d, low=-1, high=2)}


def lone_leaves(draw):
    return {"tree": random_tree(draw, 1, 0, []), "X_new": draw.array(draw.size(1, 3), 2)}


def problems(draw):
    """No two rows are equal."""
    X, y = splits.labelled_rows(draw, rows=(3, 16)).values()
    kept = np.sort(np.unique(X, axis=0, return_index=True)[1])
    return {"X": X[kept], "y": y[kept], "max_depth": draw.size(1, 4)}


def telling_problems(draw):
    return {**splits.telling_rows(draw), "max_depth": 1}


def long_problems(draw):
    return {**splits.one_clean_cut(draw), "max_depth": 1}


def tied_problems(draw):
    return {**splits.repeated_values(draw), "max_depth": draw.choice(3, 2, 20)}


def fruitless_problems(draw):
    return {**splits.exclusive_or(draw), "max_depth": 2}


def rescaled_problems(draw):
    return {**splits.close_values(draw), "max_depth": 2}


def has_one_tree(X, y, depth):
    """Whether, at every node, all best splits divide the rows in the same way."""
    if depth == 0 or len(set(y)) == 1:
        return True
    best = best_splits(X, y, np.ones(len(y)), GINI)[2]
    if len(np.unique(best == best[:, :1], axis=0)) != 1:
        return False
    return all(has_one_tree(X[side], y[side], depth - 1) for side in (best[0], ~best[0]))


def untied_problems(draw):
    problem = {**splits.labelled_rows(draw, rows=(8, 16)), "max_depth": 2}
    draw.assume(has_one_tree(*problem.values()))
    return problem


@oracle
def sklearn_tree(X, y, X_new):
    """scikit-learn's tree as dicts, and its predictions."""
    from sklearn.tree import DecisionTreeClassifier

    model = DecisionTreeClassifier(random_state=0).fit(X, y)
    tree = model.tree_

    def convert(at):
        if tree.children_left[at] < 0:
            return {"label": int(tree.value[at].argmax())}
        split = {"feature": int(tree.feature[at]), "threshold": float(tree.threshold[at])}
        left, right = convert(tree.children_left[at]), convert(tree.children_right[at])
        return {**split, "left": left, "right": right}

    return convert(0), model.predict(X_new)


@learner(inputs=predictions)
def predict_tree(tree, X_new):
    return Integers(len(X_new))


@learner(inputs=problems)
def grow_tree(X, y, max_depth):
    return Tree(X.shape[1])


def reason_to_stop(X, y, levels_left):
    if levels_left <= 0:
        return "it is at depth max_depth"
    if len(set(y)) == 1:
        return "its rows all have one label"
    return None if np.ptp(X, axis=0).any() else "its rows are all equal"


def examined(X, y, max_depth):
    """The nodes of the learner's tree. Each has rows, as a split with an empty side fails here."""
    found = nodes(grow_tree(X, y, max_depth), X)
    for node in found:
        expect(node.rows.size, f"No training row reaches {node.name}.", your_tree=found[0].tree)
    return found


def expect_right_stops(X, y, max_depth):
    found = examined(X, y, max_depth)
    for node in found:
        reason = reason_to_stop(X[node.rows], y[node.rows], max_depth - len(node.path))
        if node.is_leaf:
            summary = f"{node.name} is a leaf at depth {len(node.path)}, but it should be split."
        else:
            summary = f"{node.name} should be a leaf, because {reason}."
        shown = {"your_tree": found[0].tree, "labels_at_that_node": y[node.rows]}
        expect(node.is_leaf == bool(reason), summary, **shown)


def expect_majorities(X, y, max_depth):
    for node in examined(X, y, max_depth):
        if node.is_leaf:
            label, labels = node.tree["label"], y[node.rows]
            summary = f"The leaf {node.name} does not hold a most common label of its rows."
            is_commonest = np.sum(labels == label) == np.bincount(labels).max()
            expect(is_commonest, summary, your_label=label, labels_of_its_rows=labels)


def expect_best_splits(X, y, max_depth):
    for node in examined(X, y, max_depth):
        if not node.is_leaf:
            labels, ones = y[node.rows], np.ones(len(node.rows))
            best = best_splits(X[node.rows], labels, ones, GINI)
            yours, least = scores_of(np.array([node.goes_left(X), best[2][0]]), labels, ones, GINI)
            expect(
                is_among(node.goes_left(X), best),
                f"The rows that reach {node.name} have a split with a smaller Gini impurity.",
                rows=node.rows,
                your_split=(node.tree["feature"], node.tree["threshold"]),
                its_impurity=yours,
                a_best_split=(best[0][0], best[1][0]),
                smallest_impurity=least,
            )


def expect_greedy_tree(X, y, max_depth):
    for claim in (expect_best_splits, expect_right_stops, expect_majorities):
        claim(X, y, max_depth)


def leaf_groups(X, y, max_depth):
    return sorted(node.rows.tolist() for node in examined(X, y, max_depth) if node.is_leaf)


@predict_tree.claim("predicting")
def test_each_row_reaches_its_leaf(tree, X_new):
    """Each row gets the label of the leaf to which the splits send it."""
    expect_equal(predict_tree(tree, X_new), labels_from(tree, X_new), "your labels")


@predict_tree.claim("in-scikit-learn")
def test_predicts_like_sklearn():
    """Given scikit-learn's tree for real data, it makes scikit-learn's predictions."""
    X, y = datasets.load("digits", rows=200, standardise=False)
    # The shift keeps the new values off the thresholds, which are whole numbers and halves.
    X_new = X[150:] + 0.25
    tree, expected = sklearn_tree(X[:150], y[:150], X_new)
    expect_equal(predict_tree(tree, X_new), expected, "your labels", "scikit-learn's")


@predict_tree.claim("predicting", inputs=boundary_predictions, examples=20, edge=True)
def test_equal_to_threshold_goes_left(tree, X_new):
    """A value equal to the threshold goes left, and one just above it goes right."""
    expect_equal(predict_tree(tree, X_new), labels_from(tree, X_new), "your labels")


@predict_tree.claim("predicting", inputs=lone_leaves, examples=4, edge=True)
def test_lone_leaf(tree, X_new):
    """A tree that is just a leaf gives its label to every row."""
    expect_equal(predict_tree(tree, X_new), np.full(len(X_new), tree["label"]), "your labels")


@grow_tree.claim("growing")
def test_every_split_is_optimal(X, y, max_depth):
    """Every split has the smallest Gini impurity for the rows that reach it."""
    expect_best_splits(X, y, max_depth)


@grow_tree.claim("when-to-stop")
def test_stops_exactly_when_it_should(X, y, max_depth):
    """A branch ends at max_depth or when its labels agree, and no sooner."""
    expect_right_stops(X, y, max_depth)


@grow_tree.claim("growing")
def test_leaves_hold_majorities(X, y, max_depth):
    """Every leaf holds a most common label of its rows."""
    expect_majorities(X, y, max_depth)


@grow_tree.claim("growing", inputs=telling_problems, examples=2)
def test_criterion_is_gini(X, y, max_depth):
    """Where Gini, entropy and the error rate disagree, it follows Gini."""
    expect_greedy_tree(X, y, max_depth)


@grow_tree.claim("growing", inputs=long_problems, examples=4)
def test_tries_every_gap(X, y, max_depth):
    """Among many rows, it finds the one threshold that separates the classes."""
    expect_greedy_tree(X, y, max_depth)


@grow_tree.claim("depth")
def test_deep_tree_fits_any_labels():
    """With enough depth it makes no training errors, even if the labels alternate."""
    X, y = np.arange(24.0)[:, None], np.arange(24) % 2
    expect_equal(labels_from(grow_tree(X, y, 30), X), y, "labels from your tree", "training labels")


@grow_tree.claim("only-the-order-matters", inputs=untied_problems, examples=5)
def test_increasing_transform_keeps_partition(X, y, max_depth):
    """Without ties, an increasing transform of the features leaves the same rows in each leaf."""
    before, after = leaf_groups(X, y, max_depth), leaf_groups(2**X, y, max_depth)
    summary = "The second call has 2**X in place of X."
    expect(before == after, summary, rows_in_each_leaf=before, after_the_transform=after)


@grow_tree.claim("in-scikit-learn")
def test_greedy_on_real_data():
    """On real data every split, stop and label is right, whichever way ties are broken."""
    expect_greedy_tree(*datasets.load("wine", rows=50, columns=5, standardise=False), 4)


@grow_tree.claim("when-to-stop", examples=6, edge=True)
def test_lone_leaves(X, y):
    """With max_depth = 0, or with one row, the tree is a single leaf."""
    expect_greedy_tree(X, y, 0)
    expect_greedy_tree(X[:1], y[:1], 2)


@grow_tree.claim("when-to-stop", inputs=fruitless_problems, examples=2, edge=True)
def test_splits_even_without_gain(X, y, max_depth):
    """It learns exclusive or, where the first split gains nothing."""
    expect_greedy_tree(X, y, max_depth)


@grow_tree.claim("when-to-stop", inputs=tied_problems, examples=15, edge=True)
def test_duplicate_rows(X, y, max_depth):
    """Equal rows with different labels end in one leaf, and constant columns do no harm."""
    expect_greedy_tree(X, y, max_depth)


@grow_tree.claim("only-the-order-matters", inputs=rescaled_problems, examples=10, edge=True)
def test_any_units(X, y, max_depth):
    """It separates values that are very close together."""
    expect_greedy_tree(X, y, max_depth)
