from itertools import product

import numpy as np

from checks.shared import datasets
from checks.shared.distances import TIE, has_tie_at, squared_euclidean
from mlkata.kit import (
    Floats,
    Indices,
    Parts,
    expect,
    expect_at_most,
    expect_close,
    expect_equal,
    learner,
    oracle,
)

ENOUGH = 100


def means(X, labels, centers):
    clusters = [X[labels == label] for label in range(len(centers))]
    return np.array(
        [c.mean(axis=0) if len(c) else old for c, old in zip(clusters, centers, strict=True)]
    )


def path(X, centers, rounds=ENOUGH, distance=squared_euclidean):
    """The centres at the start and after each round that moves them."""
    visited = [centers]
    for _ in range(rounds):
        moved = means(X, distance(X, visited[-1]).argmin(axis=1), visited[-1])
        if np.array_equal(moved, visited[-1]):
            break
        visited.append(moved)
    return visited


def inertia(X, centers):
    return squared_euclidean(X, centers).min(axis=1).sum()


@oracle
def lloyds_centres(X, centers, rounds):
    return path(X, centers, rounds)[-1]


def meets_tie(X, visited):
    return any(has_tie_at(squared_euclidean(X, centers), 1) for centers in visited)


def meets_empty_cluster(X, visited):
    return any(len(set(squared_euclidean(X, c).argmin(axis=1))) < len(c) for c in visited)


def clouds(draw):
    n, k, d = draw.size(1, 12), draw.size(1, 5), draw.size(1, 4)
    return {"X": draw.array(n, d), "centers": draw.array(k, d)}


def tied_clouds(draw):
    n, k, d = draw.size(1, 9), draw.size(2, 4), draw.size(1, 2)
    return {"X": draw.grid(n, d), "centers": draw.grid(k, d)}


def clusterings(draw):
    k, d = draw.size(1, 4), draw.size(1, 4)
    n = k + draw.size(0, 8)
    return {"X": draw.array(n, d), "labels": draw.labels(n, k), "centers": draw.array(k, d)}


def clusterings_with_a_gap(draw):
    case = clusterings(draw)
    empty = draw.size(0, len(case["centers"]))
    centers = np.insert(case["centers"], empty, draw.size(4, 9), axis=0)
    return {**case, "labels": case["labels"] + (case["labels"] >= empty), "centers": centers}


def runs(draw):
    """No tie and no empty cluster on the way, so that every round has one right result."""
    k, d = draw.choice(2, 3, 4, 1, 3), draw.size(1, 3)
    X = draw.rounded(3 * draw.array(k + draw.size(1, 20), d))
    # Starting from one side makes the centres travel for several rounds.
    centers = X[np.argsort(X[:, 0])[:k]] if draw.choice(False, True) else X[:k].copy()
    visited = path(X, centers)
    draw.assume(not meets_tie(X, visited) and not meets_empty_cluster(X, visited))
    return {"X": X, "centers": centers, "max_iter": draw.choice(1, 2, ENOUGH, 3, ENOUGH)}


def runs_with_a_far_centre(draw):
    run = runs(draw)
    position = draw.size(0, len(run["centers"]))
    return {**run, "centers": np.insert(run["centers"], position, 100, axis=0)}


def deserted_centre():
    """The middle centre moves to 5 in the first round, and loses both its rows in the second."""
    return np.array([[-1.0], [0], [10], [11]]), np.array([[-5.0], [4], [17]])


def late_centre():
    """The second centre has no rows in the first round, and wins some in the second."""
    return np.array([[0.0], [1], [10]]), np.array([[1.0], [-2]])


def slow_start():
    """The centres start at one end of a line, and creep along it for over twenty rounds."""
    X = np.sqrt(np.arange(1.0, 91))[:, None] ** 2.1 / 100
    return X, X[:5]


def tied_runs(draw):
    return {**tied_clouds(draw), "max_iter": draw.choice(1, ENOUGH)}


@oracle
def sklearn_kmeans(X, centers):
    from sklearn.cluster import KMeans

    model = KMeans(len(centers), init=centers, n_init=1, tol=0, algorithm="lloyd").fit(X)
    return model.cluster_centers_, model.labels_.astype(int)


def best_centres(X, k):
    """The global optimum, by trying all k^n labellings."""
    unused = np.zeros((k, X.shape[1]))
    candidates = (means(X, np.array(labels), unused) for labels in product(range(k), repeat=len(X)))
    return min(candidates, key=lambda centers: inertia(X, centers))


@learner(inputs=clouds)
def assign(X, centers):
    return Indices(len(X), below=len(centers))


@learner(inputs=clusterings)
def update(X, labels, centers):
    return Floats(*centers.shape)


@learner(inputs=runs)
def kmeans(X, centers, max_iter):
    return Parts(centers=Floats(*centers.shape), labels=Indices(len(X), below=len(centers)))


def is_nearest(distances, labels):
    return distances[np.arange(len(labels)), labels] <= distances.min(axis=1) + TIE


def expect_nearest(X, centers, labels):
    distances = squared_euclidean(X, centers)
    for row in np.flatnonzero(~is_nearest(distances, labels))[:1]:
        expect(
            False,
            f"Row {row} is closer to another centre.",
            your_label=labels[row],
            squared_distance_to_each_centre=distances[row],
        )


def expect_lloyd(X, centers, max_iter):
    final, labels = kmeans(X, centers, max_iter)
    expect_close(final, lloyds_centres(X, centers, max_iter), "your centres")
    expect_nearest(X, final, labels)


@assign.claim("the-assignment-step")
def test_centre_is_nearest(X, centers):
    """Each row gets the index of a nearest centre."""
    expect_nearest(X, centers, assign(X, centers))


@assign.claim("in-scikit-learn")
def test_assigns_like_sklearn():
    """On real data, scikit-learn's centres give scikit-learn's labels."""
    X, _ = datasets.load("wine")
    centers, labels = sklearn_kmeans(X, X[:6])
    expect_equal(assign(X, centers), labels, "your labels", "scikit-learn's")


@assign.claim("the-assignment-step", inputs=tied_clouds, examples=15, edge=True)
def test_ties_and_repeated_centres(X, centers):
    """A row that is equally far from two centres gets one of them."""
    expect_nearest(X, centers, assign(X, centers))


@assign.claim("the-assignment-step", edge=True)
def test_huge_distances():
    """It is right when every centre is very far away."""
    X, centers = np.array([[0.0], [4], [9]]), np.array([[10.0], [1]])
    expect_equal(assign(1e12 * X, 1e12 * centers), [1, 1, 0], "your labels")


@assign.claim("the-assignment-step", edge=True)
def test_hundreds_of_centres():
    """It is right with hundreds of centres."""
    centers = np.arange(300.0)[:, None]
    expect_nearest(centers[-2:], centers, assign(centers[-2:], centers))


@update.claim("the-update-step")
def test_centres_are_means(X, labels, centers):
    """Each centre is the mean of the rows with its label."""
    expect_close(update(X, labels, centers), means(X, labels, centers), "your centres")


@update.claim("in-scikit-learn")
def test_updates_like_sklearn():
    """On real data, scikit-learn's labels give scikit-learn's centres."""
    X, _ = datasets.load("wine")
    centers, labels = sklearn_kmeans(X, X[:6])
    expect_close(update(X, labels, X[:6]), centers, "your centres", "scikit-learn's")


@update.claim("empty-clusters", inputs=clusterings_with_a_gap, examples=15, edge=True)
def test_empty_cluster_keeps_centre(X, labels, centers):
    """A centre with no rows stays where it is."""
    expect_close(update(X, labels, centers), means(X, labels, centers), "your centres")


@update.claim("empty-clusters", edge=True)
def test_zeros_are_not_an_empty_cluster():
    """A cluster that holds only row 0, or only a row of zeros, is not empty."""
    X, labels = np.array([[3.0, 1], [0, 0], [5, 7]]), np.arange(3)
    expect_close(update(X, labels, X + 1), X, "your centres")


@kmeans.claim("lloyds-descent")
def test_centres_follow_lloyd(X, centers, max_iter):
    """The centres are those after max_iter rounds of assigning and updating."""
    final, _ = kmeans(X, centers, max_iter)
    expect_close(final, lloyds_centres(X, centers, max_iter), "your centres")


@kmeans.claim("lloyds-descent")
def test_labels_belong_to_centres(X, centers, max_iter):
    """The labels belong to the centres that are returned."""
    expect_nearest(X, *kmeans(X, centers, max_iter))


@kmeans.claim("lloyds-descent", examples=15)
def test_inertia_never_rises(X, centers):
    """Another round never raises the inertia."""
    for rounds in (1, 2):
        before, after = (inertia(X, kmeans(X, centers, r)[0]) for r in (rounds, rounds + 1))
        expect_at_most("The inertia rose.", after_one_more_round=after, before_it=before)


@kmeans.claim("lloyds-descent")
def test_ends_at_fixed_point(X, centers):
    """Given enough rounds, it ends where another round would change nothing."""
    final, labels = kmeans(X, centers, ENOUGH)
    expect_close(final, means(X, labels, final), "your centres", "means of your clusters")


@kmeans.claim("lloyds-descent")
def test_long_run():
    """It goes on while any centre still moves, however little."""
    X, centers = slow_start()
    expect_lloyd(X, centers, ENOUGH)
    expect_lloyd(-X, -centers, 12)


@kmeans.claim("lloyds-descent")
def test_rows_change_places():
    """It goes on when rows change clusters but the clusters keep their sizes."""
    X = np.array([[0.0, 0], [0, 1], [9, 0], [9, -1], [3, 2], [6, -2]])
    expect_lloyd(X, np.array([[4.0, -1], [5, 1]]), ENOUGH)


@kmeans.claim("local-optima")
def test_stays_in_local_optimum():
    """It stays in a local optimum, whether or not that is the best of all clusterings."""
    X = np.array([[0.0, 0], [0, 1], [4, 0], [4, 1]])
    for start in (np.array([[2.0, 0], [2, 1]]), best_centres(X, 2)):
        final, _ = kmeans(X, start, ENOUGH)
        expect_close(inertia(X, final), inertia(X, start), "your inertia", "inertia at the start")


@kmeans.claim("in-scikit-learn")
def test_matches_sklearn_on_real_data():
    """On real data, from the same start, it ends at scikit-learn's centres."""
    X, _ = datasets.load("wine")
    final, _ = kmeans(X, X[:6], ENOUGH)
    expect_close(final, sklearn_kmeans(X, X[:6])[0], "your centres", "scikit-learn's")


@kmeans.claim("empty-clusters", inputs=runs_with_a_far_centre, examples=8, edge=True)
def test_survives_empty_cluster(X, centers, max_iter):
    """A centre that attracts no rows stays where it is, and the others carry on."""
    expect_lloyd(X, centers, max_iter)


@kmeans.claim("empty-clusters", edge=True)
def test_clusters_empty_and_fill_on_the_way():
    """A centre that loses its rows stays where it last was, and one with none can win some."""
    expect_lloyd(*deserted_centre(), ENOUGH)
    expect_lloyd(*late_centre(), ENOUGH)


@kmeans.claim("lloyds-descent", inputs=tied_runs, examples=12, edge=True)
def test_descends_with_ties(X, centers, max_iter):
    """With ties and repeated rows, the labels still fit and the inertia does not rise."""
    final, labels = kmeans(X, centers, max_iter)
    expect_nearest(X, final, labels)
    expect_at_most(
        "The inertia rose.", your_inertia=inertia(X, final), at_the_start=inertia(X, centers)
    )
