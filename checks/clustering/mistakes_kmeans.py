from itertools import pairwise

import numpy as np

from checks.shared.distances import manhattan, squared_euclidean
from mlkata.kit import close

from .test_kmeans import (
    ENOUGH,
    assign,
    deserted_centre,
    is_nearest,
    kmeans,
    means,
    path,
    slow_start,
    update,
)


def nearest_by(distance):
    """A symptom, because ties may break either way."""
    return lambda X, centers: is_nearest(distance(X, centers), assign(X, centers)).all()


def negated(X, centers):
    return -squared_euclidean(X, centers)


def summed_first(X, centers):
    return (X.sum(axis=1)[:, None] - centers.sum(axis=1)) ** 2


@assign.mistake("the-assignment-step", symptom=nearest_by(negated))
def farthest_centre(X, centers):
    """Each row goes to its farthest centre. You want the smallest distance."""
    return negated(X, centers).argmin(axis=1)


@assign.mistake("the-assignment-step", symptom=nearest_by(manhattan))
def manhattan_distance(X, centers):
    """You add up absolute differences, which is the Manhattan distance. Add up their squares."""
    return manhattan(X, centers).argmin(axis=1)


@assign.mistake("the-assignment-step", symptom=nearest_by(summed_first))
def summed_before_squaring(X, centers):
    """You square the sum of the differences. Square each difference first."""
    return summed_first(X, centers).argmin(axis=1)


@assign.mistake("the-assignment-step", symptom=nearest_by(lambda X, centers: -X @ centers.T))
def largest_dot_product(X, centers):
    """You pick the largest dot product. The distance also depends on each centre's own norm."""
    return (X @ centers.T).argmax(axis=1)


def one_cross_term(X, centers):
    return squared_euclidean(X, centers) + X @ centers.T


@assign.mistake("the-assignment-step", symptom=nearest_by(one_cross_term))
def cross_term_wrong(X, centers):
    """The middle term of the expanded distance is wrong. It is -2 times the dot product."""
    return one_cross_term(X, centers).argmin(axis=1)


@assign.mistake("the-assignment-step")
def best_distance_not_updated(X, centers):
    """A later centre wins although an earlier one is nearer. When you find a nearer centre, keep
    its distance as well as its index.
    """
    return np.full(len(X), len(centers) - 1)


@best_distance_not_updated.also
def compared_with_the_first(X, centers):
    distances = squared_euclidean(X, centers)
    return ((distances < distances[:, :1]) * np.arange(len(centers))).max(axis=1)


@assign.mistake("the-assignment-step")
def best_distance_not_reset(X, centers):
    """The best distance so far carries over from row to row. Start it at np.inf for each row."""
    distances = squared_euclidean(X, centers)
    best = np.minimum.accumulate(distances.min(axis=1))
    return distances.argmin(axis=1) * (np.diff(best, prepend=np.inf) < 0)


@assign.mistake("the-assignment-step")
def wrong_axis(X, centers):
    """You find the nearest row for each centre. Take the minimum along the other axis."""
    return squared_euclidean(X, centers).argmin(axis=0)


def wrong_only_in_huge_units():
    X = np.array([[0.0], [4], [9]])
    ordinary, huge = (assign.unchecked(unit * X, unit * (X[::-1] + 1)) for unit in (1, 1e12))
    return np.array_equal(ordinary, [2, 1, 0]) and len(set(huge)) == 1


@assign.mistake("the-assignment-step", symptom=wrong_only_in_huge_units)
def search_starts_from_a_large_number(X, centers):
    """No centre is found when all are very far away. Start the best distance so far at np.inf."""
    return squared_euclidean(X, centers).clip(max=1e9).argmin(axis=1)


def each_cluster(summarise, X, labels, centers):
    clusters = [X[labels == label] for label in range(len(centers))]
    return np.array([np.broadcast_to(summarise(rows), X.shape[1]) for rows in clusters])


@update.mistake("empty-clusters")
def mean_of_empty_cluster(X, labels, centers):
    """The mean of no rows is NaN. Leave the centre of an empty cluster where it is."""
    return each_cluster(lambda rows: rows.sum(axis=0) / len(rows), X, labels, centers)


@update.mistake("empty-clusters")
def empty_cluster_moves_to_origin(X, labels, centers):
    """The centre of an empty cluster jumps to zero. Start from a copy of the old centres."""
    return means(X, labels, np.zeros_like(centers))


@update.mistake("empty-clusters")
def empty_cluster_dropped(X, labels, centers):
    """An empty cluster disappears. There are len(centers) clusters, whichever labels occur."""
    return means(X, labels, centers)[np.unique(labels)]


empty_cluster_dropped.also(lambda X, labels, centers: means(X, labels, centers)[: labels.max() + 1])


@update.mistake("empty-clusters")
def clusters_counted_from_labels(X, labels, centers):
    """You count the labels that occur, so an empty cluster hides the last one. There are
    len(centers) clusters.
    """
    k = len(np.unique(labels))
    return np.vstack([means(X, labels, centers[:k]), centers[k:]])


def moves_empty_centre_into_the_data():
    X, centers = np.array([[1.0], [3], [8]]), np.array([[0.0], [50], [9]])
    first, empty, last = update(X, np.array([0, 0, 2]), centers).ravel()
    return close([first, last], [2, 8]) and 1 <= empty <= 8


@update.mistake("empty-clusters", symptom=moves_empty_centre_into_the_data)
def empty_cluster_restarted(X, labels, centers):
    """You give an empty cluster a new centre, as some libraries do. Here it keeps its old one."""
    return means(X, labels, np.broadcast_to(X[0], centers.shape))


@update.mistake("the-update-step")
def mean_of_all_entries(X, labels, centers):
    """You average all of a cluster's entries into one number. Average each column: axis=0."""
    return each_cluster(lambda rows: rows.sum() / rows.size, X, labels, centers)


@update.mistake("the-update-step")
def median_instead_of_mean(X, labels, centers):
    """You take the median. It is the mean that minimises squared distances."""
    return each_cluster(
        lambda rows: np.median(rows, axis=0) if len(rows) else np.nan, X, labels, centers
    )


@update.mistake("the-update-step")
def wrong_divisor(X, labels, centers):
    """A cluster's sum is not divided by the number of its own rows."""
    return each_cluster(lambda rows: rows.sum(axis=0) / len(X), X, labels, centers)


wrong_divisor.also(lambda *arguments: each_cluster(lambda rows: rows.sum(axis=0), *arguments))


@update.mistake("the-update-step")
def repeated_labels_added_once(X, labels, centers):
    """sums[labels] += X adds only one row for each label. Use np.add.at, or loop over clusters."""
    sums, sizes = np.zeros_like(centers), np.bincount(labels, minlength=len(centers))[:, None]
    sums[labels] += X
    return np.where(sizes > 0, sums / np.maximum(sizes, 1), centers)


def unless_empty(has_rows, X, labels, centers):
    moves = [[has_rows(labels == label)] for label in range(len(centers))]
    return np.where(moves, means(X, labels, centers), centers)


@update.mistake("empty-clusters")
def zeros_taken_for_empty(X, labels, centers):
    """A cluster with rows is treated as empty. any() asks whether a value is not zero, so it is
    false for row number 0 and for a row of zeros. Count the rows instead.
    """
    return unless_empty(lambda members: X[members].any(), X, labels, centers)


zeros_taken_for_empty.also(lambda *case: unless_empty(lambda rows: rows[1:].any(), *case))


def labelled(X, centers, distance=squared_euclidean):
    return centers, distance(X, centers).argmin(axis=1)


@kmeans.mistake("lloyds-descent")
def stops_after_one_round(X, centers, max_iter):
    """It stops after one round. If you compare old centres with new ones, check that the old ones
    are a copy and not the same array.
    """
    return labelled(X, path(X, centers, 1)[-1])


stops_after_one_round.also(lambda X, c, max_iter: (path(X, c, 1)[-1], labelled(X, c)[1]))


@kmeans.mistake("lloyds-descent")
def labels_one_round_behind(X, centers, max_iter):
    """The labels are from before the last update. Assign once more, to the final centres."""
    return path(X, centers, max_iter)[-1], labelled(X, path(X, centers, max_iter - 1)[-1])[1]


def until_one_settles(X, centers, max_iter, settled, keep):
    visited = path(X, centers, max_iter)
    stops = (pair[keep] for pair in pairwise(visited) if settled(pair[0] == pair[1]))
    return labelled(X, next(stops, visited[-1]))


@kmeans.mistake("lloyds-descent")
def stops_when_one_centre_settles(X, centers, max_iter):
    """It stops as soon as one centre stays put. Go on until all of them do."""
    return until_one_settles(X, centers, max_iter, lambda same: same.all(axis=1).any(), keep=1)


stops_when_one_centre_settles.also(lambda *run: until_one_settles(*run, np.any, keep=1))
stops_when_one_centre_settles.also(lambda *run: until_one_settles(*run, np.any, keep=0))
stops_when_one_centre_settles.also(
    lambda *run: until_one_settles(*run, lambda same: same.all(axis=1).any(), keep=0)
)


@kmeans.mistake("lloyds-descent")
def one_round_too_few(X, centers, max_iter):
    """It runs one round too few. max_iter = 1 means one assignment and one update."""
    return labelled(X, path(X, centers, max_iter - 1)[-1])


def runs_for(rounds):
    """A symptom, because on short runs one extra round looks like running to the end."""
    return lambda: close(kmeans(*slow_start(), 3)[0], path(*slow_start(), rounds)[-1])


@kmeans.mistake("lloyds-descent", symptom=runs_for(4))
def one_round_too_many(X, centers, max_iter):
    """It runs one round too many. max_iter = 1 means one assignment and one update."""
    return labelled(X, path(X, centers, max_iter + 1)[-1])


@kmeans.mistake("lloyds-descent", symptom=runs_for(ENOUGH))
def max_iter_ignored(X, centers, max_iter):
    """It runs to the end whatever max_iter is."""
    return labelled(X, path(X, centers)[-1])


@kmeans.mistake("the-assignment-step")
def clusters_by_manhattan_distance(X, centers, max_iter):
    """The rows are assigned by the sum of absolute differences. Use their squares."""
    return labelled(X, path(X, centers, max_iter, manhattan)[-1], manhattan)


def moves_only_the_deserted_centre():
    one, two = (kmeans.unchecked(*deserted_centre(), rounds)[0] for rounds in (1, 2))
    one, two = np.ravel(one), np.ravel(two)
    return close(one, [-1, 5, 11]) and close(two[::2], [-0.5, 10.5]) and not close(two[1], 5)


@kmeans.mistake("empty-clusters", symptom=moves_only_the_deserted_centre)
def empty_cluster_moves(X, centers, max_iter):
    """The centre of an empty cluster moves. It stays where the round before left it, so start each
    update from a copy of the current centres.
    """
    start = centers
    for _ in range(max_iter):
        centers = means(X, labelled(X, centers)[1], start)
    return labelled(X, centers)


@kmeans.mistake("empty-clusters")
def empty_cluster_retired(X, centers, max_iter):
    """A centre that once has no rows never gets any. Offer the rows every centre in every round."""
    live = np.arange(len(centers))
    for _ in range(max_iter):
        labels = live[labelled(X, centers[live])[1]]
        centers, live = means(X, labels, centers), np.unique(labels)
    return labelled(X, centers)


def stops_on_the_way(X, centers, max_iter):
    visited, final = path(X, centers, max_iter), kmeans(X, centers, max_iter)[0]
    is_at = [close(final, each, scale=np.abs(X).max()) for each in visited]
    return None if is_at[-1] else any(is_at)


@kmeans.mistake("lloyds-descent", symptom=stops_on_the_way)
def stops_too_early(X, centers, max_iter):
    """The rounds are right, but the loop ends while the centres still move. Stop only when a round
    leaves every label, or every entry of the centres, as it was.
    """
    visited = path(X, centers, max_iter)
    stops = (new for old, new in pairwise(visited) if (new - old).max() <= 0)
    return labelled(X, next(stops, visited[-1]))


@stops_too_early.also
def when_the_sizes_settle(X, centers, max_iter):
    visited = path(X, centers, max_iter)
    sizes = [sorted(labelled(X, each)[1]) for each in visited]
    stops = (visited[at] for at in range(1, len(visited)) if sizes[at] == sizes[at - 1])
    return labelled(X, next(stops, visited[-1]))
