"""Random forests: bagged regression trees whose splits each see only a few random features.

X is an (n, d) array with one example in each row, and y is (n,). Either may hold integers. A
predictor is a function that takes an (m, d) array and gives one number for each row.

The search for a split is handed to you. best_split(X, y, features) takes a node's rows, with all d
columns, and the indices of the features that it may use. It returns (feature, threshold), where
feature is a column of X and neither side is empty, or None if those features cannot split the rows.

You may use NumPy, the standard library and your earlier exercises. Leave the arguments unchanged.

Read docs/ensembles/random_forest.md first.
"""

from collections.abc import Callable

import numpy as np

Predict = Callable[[np.ndarray], np.ndarray]
BestSplit = Callable[[np.ndarray, np.ndarray, np.ndarray], tuple[int, float] | None]
FitTree = Callable[[np.ndarray, np.ndarray, np.random.Generator], Predict]


def sample_features(d: int, k: int, rng: np.random.Generator) -> np.ndarray:
    """Return k different indices from 0..d-1, in any order, with every such set equally likely.

    1 <= k <= d. Draw from rng in any way.

    >>> np.sort(sample_features(3, 3, np.random.default_rng(0)))
    array([0, 1, 2])
    """
    raise NotImplementedError


def fit_random_tree(
    best_split: BestSplit,
    X: np.ndarray,
    y: np.ndarray,
    k: int,
    depth: int,
    rng: np.random.Generator,
) -> Predict:
    """Grow a tree with at most `depth` >= 0 splits on any path, and return its predictor.

    At each node, draw a new set of k of the d features, once, and pass it to best_split. Rows with
    X[:, feature] <= threshold go left. If no depth is left or best_split gives None, the node is a
    leaf, which predicts the mean of its targets. You may also stop where the targets, in any unit,
    are exactly equal. Use all the rows, and grow the whole tree before you return.

    >>> def best_split(X, y, features):
    ...     return features[0], 0.5
    >>> X, y = np.array([[0.0], [0.0], [1.0]]), np.array([1.0, 3.0, 8.0])
    >>> fit_random_tree(best_split, X, y, 1, 1, np.random.default_rng(0))(X)
    array([2., 2., 8.])
    """
    raise NotImplementedError


def fit_forest(
    fit_tree: FitTree, X: np.ndarray, y: np.ndarray, B: int, rng: np.random.Generator
) -> Predict:
    """Fit B >= 1 trees, and return a function that gives their mean prediction.

    fit_tree(X, y, rng) grows one random tree, as fit_random_tree does, and returns its predictor.
    Call it once for each tree, before you return, on a new bootstrap sample: n rows drawn uniformly
    with replacement, with all their columns. Each tree needs random numbers of its own, so pass
    it rng itself or a new generator made from rng.

    >>> def fit_tree(X, y, rng):
    ...     return lambda X_new: np.full(len(X_new), y.max())
    >>> X, y = np.zeros((2, 1)), np.array([0.0, 4.0])
    >>> forest = fit_forest(fit_tree, X, y, 1000, np.random.default_rng(0))
    >>> forest(X[:1]).round()  # Three samples in four hold the 4.
    array([3.])
    """
    raise NotImplementedError
