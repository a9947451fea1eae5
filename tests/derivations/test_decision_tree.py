import numpy as np

from solutions.supervised.decision_stump import gini, split_impurity
from solutions.supervised.decision_tree import grow_tree, predict_tree


def errors(X, y, depth):
    return np.sum(predict_tree(grow_tree(X, y, depth), X) != y)


def leaves(tree):
    return 1 if "label" in tree else leaves(tree["left"]) + leaves(tree["right"])


def test_exclusive_or_needs_a_split_without_gain():
    X, y = np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]]), np.array([0, 1, 1, 0])
    side = np.ones((1, 2))
    assert split_impurity(side, side, "gini") == gini(2 * side)
    assert [errors(X, y, depth) for depth in range(3)] == [2, 2, 0]


def test_training_error_falls_to_zero_on_random_labels():
    rng = np.random.default_rng(0)
    X, y = rng.standard_normal((40, 2)), rng.integers(0, 3, 40)
    found = [errors(X, y, depth) for depth in range(20)]
    assert found == sorted(found, reverse=True)
    assert found[-1] == 0
    assert all(leaves(grow_tree(X, y, depth)) <= 2**depth for depth in range(6))
