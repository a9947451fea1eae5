from collections import Counter
from itertools import combinations

import numpy as np

from checks.shared import datasets
from checks.shared.distances import TIE, has_tie_at, squared_euclidean
from mlkata.kit import (
    Floats,
    Integers,
    expect,
    expect_close,
    expect_equal,
    generator,
    learner,
    oracle,
)


def point_sets(draw):
    n, m, d = draw.size(1, 7), draw.size(1, 7), draw.size(1, 5)
    return {"A": draw.array(n, d), "B": draw.array(m, d)}


def same_rows(draw):
    """The expanded form cancels here, to a tiny number of either sign."""
    A = draw.rng.uniform(-9, 9, (draw.size(1, 12), draw.size(2, 9))).round(1)
    return {"A": A, "B": A + draw.choice(0, 1e-9)}


def rescaled_point_sets(draw):
    unit = draw.choice(1e-6, 1e6)
    return {name: unit * points for name, points in point_sets(draw).items()}


def searches(draw):
    """No tie for the k-th place, so the neighbours are unique."""
    n, m, d = draw.size(2, 14), draw.size(1, 6), draw.size(1, 4)
    k = draw.size(1, min(n, 7))
    X, X_new = draw.array(n, d), draw.array(m, d)
    draw.assume(not has_tie_at(squared_euclidean(X_new, X), k))
    return {"X": X, "X_new": X_new, "k": k}


def tied_searches(draw):
    n, d = draw.size(2, 9), draw.size(1, 2)
    X, X_new = draw.grid(n, d, high=2), draw.grid(draw.size(1, 4), d, high=2)
    return {"X": X, "X_new": X_new, "k": draw.size(1, n)}


def with_classes(draw, search, names=(0, 1, 2, 3)):
    labels = draw.labels(len(search["X"]), draw.size(2, 4), every_class=False)
    return {**search, "y": np.array(names)[labels]}


def classifications(draw):
    return with_classes(draw, searches(draw))


def any_integer_labels(draw):
    return with_classes(draw, searches(draw), draw.choice((-1, 1, 5, -7), (300, 20, 10, 999)))


def tied_classifications(draw):
    return with_classes(draw, tied_searches(draw), (4, -2, 9, 0))


def regressions(draw):
    search = searches(draw)
    return {**search, "y": draw.array(len(search["X"]))}


def tied_regressions(draw):
    search = tied_searches(draw)
    return {**search, "y": draw.array(len(search["X"]))}


def own_rows(n):
    """The expanded distance from such a row to itself is a rounding error of either sign."""
    rng = generator("own rows")
    return rng.uniform(-9, 9, (n, 5)).round(1), rng.integers(0, 5, n)


def close_calls():
    """Each query is only just nearer to the row with its own index."""
    X, X_new = np.array([[0.0], [1.0]]), np.array([[0.499], [0.501]])
    return [(1e-6 * X, 1e-6 * X_new), (X + 1e5, X_new + 1e5)]


def distant_rows():
    """Every squared distance is larger than a number that might stand in for infinity."""
    return 1e20 * np.array([[1.0], [2.0], [3.0], [9.0]]), np.array([0, 1, 1, 0]), np.zeros((1, 1))


def crowded_boundary():
    """With k = 3, the two nearest rows outvote whichever one of the four tied rows joins them."""
    X = np.array([[2.0, 0], [0, 2], [1, 0], [0, 1], [-2, 0], [0, -2]])
    return X, np.array([4, 4, 9, 9, 4, 4]), np.zeros((1, 2)), 3


def neighbour_sets(distances, k):
    """Every set of k nearest rows, as ties allow, given one query's distances."""
    last = np.sort(distances)[k - 1]
    certain = np.flatnonzero(distances < last - TIE)
    tied = np.flatnonzero(np.abs(distances - last) <= TIE)
    return [[*certain, *chosen] for chosen in combinations(tied, k - len(certain))]


def winners(labels):
    votes = Counter(labels.tolist())
    return [label for label, count in votes.items() if count == max(votes.values())]


def mean(targets):
    return [targets.mean()]


def right_answers(combine, X, y, X_new, k, distance=squared_euclidean):
    """For each query, all that `combine` gives over all its sets of k nearest rows."""
    return [
        np.unique([answer for rows in neighbour_sets(distances, k) for answer in combine(y[rows])])
        for distances in distance(X_new, X)
    ]


def wrong_rows(predictions, allowed):
    pairs = enumerate(zip(predictions, allowed, strict=True))
    return [row for row, (mine, right) in pairs if np.abs(right - mine).min() > 1e-6]


def expect_allowed(predictions, allowed):
    for row in wrong_rows(predictions, allowed)[:1]:
        summary = f"The prediction for row {row} of X_new is not what its k nearest rows give."
        expect(False, summary, your_prediction=predictions[row], right_answers=allowed[row])


@oracle
def sklearn_predictions(name, X, y, X_new, k):
    from sklearn import neighbors

    return getattr(neighbors, name)(k, algorithm="brute").fit(X, y).predict(X_new)


@oracle
def scipy_distances(A, B):
    from scipy.spatial.distance import cdist

    return cdist(A, B, "sqeuclidean")


@learner(inputs=point_sets)
def squared_distances(A, B):
    return Floats(len(A), len(B))


@learner(inputs=classifications, examples=40)
def knn_classify(X, y, X_new, k):
    return Integers(len(X_new))


@learner(inputs=regressions)
def knn_regress(X, y, X_new, k):
    return Floats(len(X_new))


@squared_distances.claim("distances")
def test_matches_definition(A, B):
    """Entry [i, j] is the sum of the squared differences between A[i] and B[j]."""
    expect_close(squared_distances(A, B), squared_euclidean(A, B))


@squared_distances.claim("distances")
def test_matches_scipy_on_real_data():
    """On real data the distances are SciPy's."""
    X, _ = datasets.load("wine", rows=50)
    expect_close(squared_distances(X[:30], X[30:]), scipy_distances(X[:30], X[30:]))


@squared_distances.claim("distances", inputs=same_rows, edge=True)
def test_never_negative(A, B):
    """No distance is negative, even between equal rows."""
    distances = squared_distances(A, B)
    expect(distances >= 0, "A squared distance is below zero.", your_smallest=distances.min())
    expect_close(distances, squared_euclidean(A, B))


@squared_distances.claim("distances", inputs=rescaled_point_sets, examples=6, edge=True)
def test_any_units(A, B):
    """It is as accurate for tiny and for huge numbers."""
    scale = (A**2).sum() + (B**2).sum()
    expect_close(squared_distances(A, B), squared_euclidean(A, B), scale=scale)


@knn_classify.claim("voting-and-averaging")
def test_label_wins_the_vote(X, y, X_new, k):
    """Each label is a most common one among the k nearest rows."""
    expect_allowed(knn_classify(X, y, X_new, k), right_answers(winners, X, y, X_new, k))


@knn_classify.claim("voting-and-averaging", inputs=any_integer_labels, examples=15)
def test_labels_are_any_integers(X, y, X_new, k):
    """The labels may be negative or far apart."""
    expect_allowed(knn_classify(X, y, X_new, k), right_answers(winners, X, y, X_new, k))


@knn_classify.claim("the-choice-of-k", examples=10)
def test_all_rows_vote_when_k_is_n(X, y, X_new):
    """With k = n every prediction is a most common label of the whole training set."""
    expect_allowed(knn_classify(X, y, X_new, len(X)), [np.array(winners(y))] * len(X_new))


@knn_classify.claim("the-model-is-the-data")
def test_remembers_every_row():
    """With k = 1 it recalls even random labels, so the model grows with the training set."""
    for n in (4, 20, 150):
        X, y = own_rows(n)
        expect_equal(knn_classify(X, y, X, 1), y, "your labels", "training labels")


@knn_classify.claim("voting-and-averaging")
def test_votes_among_many_rows():
    """It is right on many rows, where a partial sort no longer happens to sort them all."""
    X, y = own_rows(600)
    X_new = X[:4] + 0.123
    for k in (1, 5):
        expect_allowed(knn_classify(X, y, X_new, k), right_answers(winners, X, y, X_new, k))


@knn_classify.claim("scale-matters")
def test_depends_on_scale():
    """Changing one column's unit changes which row is nearest."""
    X, y = np.array([[1.0, 0.0], [0.0, 2.0]]), np.array([0, 1])
    for units, nearest in [([1, 1], 0), ([10, 1], 1)]:
        expect_equal(knn_classify(X * units, y, np.zeros((1, 2)), 1), [nearest], "your label")


@knn_classify.claim("in-scikit-learn")
def test_classifies_like_sklearn():
    """On real data with two classes and an odd k, the labels are scikit-learn's."""
    X, y = datasets.load("breast_cancer", rows=120, columns=4)
    for k in (3, 15):
        arguments = X[:70], y[:70], X[70:], k
        expected = sklearn_predictions("KNeighborsClassifier", *arguments)
        expect_equal(knn_classify(*arguments), expected, "your labels", "scikit-learn's")


@knn_classify.claim("ties", inputs=tied_classifications, examples=25, edge=True)
def test_vote_with_tied_distances(X, y, X_new, k):
    """With tied distances, the label wins the vote for some choice of exactly k nearest rows."""
    expect_allowed(knn_classify(X, y, X_new, k), right_answers(winners, X, y, X_new, k))


@knn_classify.claim("ties", edge=True)
def test_exactly_k_rows_vote():
    """Exactly k rows vote, however many tie for the last place."""
    expect_equal(knn_classify(*crowded_boundary()), [9], "your label")


@knn_classify.claim("distances", edge=True)
def test_classifies_in_any_units():
    """It tells distances apart in tiny units, in huge units and far from the origin."""
    y = np.array([0, 1])
    for X, X_new in close_calls():
        expect_equal(knn_classify(X, y, X_new, 1), y, "your labels")
    expect_equal(knn_classify(*distant_rows(), 3), [1], "your label")


@knn_regress.claim("voting-and-averaging")
def test_mean_of_nearest(X, y, X_new, k):
    """Each prediction is the mean target of the k nearest rows."""
    means = [answers[0] for answers in right_answers(mean, X, y, X_new, k)]
    expect_close(knn_regress(X, y, X_new, k), np.array(means), "your predictions")


@knn_regress.claim("the-choice-of-k", examples=10)
def test_extremes_of_k(X, y, X_new):
    """With k = n it predicts the overall mean, and with k = 1 the nearest row's target."""
    expect_close(knn_regress(X, y, X_new, len(X)), y.mean(), "your predictions", "the mean of y")
    expect_allowed(knn_regress(X, y, X_new, 1), right_answers(mean, X, y, X_new, 1))


@knn_regress.claim("the-model-is-the-data")
def test_remembers_every_target():
    """With k = 1 it recalls even random targets."""
    for n in (4, 20, 150):
        X, y = own_rows(n)
        expect_close(knn_regress(X, y / 2, X, 1), y / 2, "your predictions", "training targets")


@knn_regress.claim("voting-and-averaging")
def test_many_training_rows():
    """It is right on many rows, where a partial sort no longer happens to sort them all."""
    X, _ = own_rows(600)
    y, X_new = X.sum(axis=1), X[:4] + 0.123
    for k in (1, 5):
        expect_allowed(knn_regress(X, y, X_new, k), right_answers(mean, X, y, X_new, k))


@knn_regress.claim("in-scikit-learn")
def test_regresses_like_sklearn():
    """On real data the predictions are scikit-learn's."""
    X, y = datasets.regression(rows=90)
    arguments = X[:70], y[:70], X[70:], 12
    expected = sklearn_predictions("KNeighborsRegressor", *arguments)
    expect_close(knn_regress(*arguments), expected, "your predictions", "scikit-learn's")


@knn_regress.claim("ties", inputs=tied_regressions, examples=20, edge=True)
def test_mean_with_tied_distances(X, y, X_new, k):
    """With tied distances, the prediction is the mean over some choice of exactly k rows."""
    expect_allowed(knn_regress(X, y, X_new, k), right_answers(mean, X, y, X_new, k))


@knn_regress.claim("distances", edge=True)
def test_regresses_in_any_units():
    """It tells distances apart in tiny units, in huge units and far from the origin."""
    y = np.array([2.0, 5.0])
    for X, X_new in close_calls():
        expect_close(knn_regress(X, y, X_new, 1), y, "your predictions")
    X, y, X_new = distant_rows()
    expect_close(knn_regress(X, 3.0 * y, X_new, 3), 2, "your prediction")
