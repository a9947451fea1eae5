import numpy as np

from checks.shared.distances import manhattan, squared_euclidean
from mlkata.kit import samples

from .test_knn import (
    classifications,
    crowded_boundary,
    knn_classify,
    knn_regress,
    mean,
    own_rows,
    regressions,
    right_answers,
    squared_distances,
    winners,
    wrong_rows,
)


def expanded(A, B, cross=2):
    return (A**2).sum(axis=1)[:, None] - cross * A @ B.T + (B**2).sum(axis=1)


@squared_distances.mistake("distances")
def root_taken(A, B):
    """These are the distances themselves. Leave out the square root."""
    return np.sqrt(squared_euclidean(A, B))


@squared_distances.mistake("distances")
def absolute_differences(A, B):
    """You add up absolute differences, which is the Manhattan distance. Add up their squares."""
    return manhattan(A, B)


@squared_distances.mistake("distances")
def summed_before_squaring(A, B):
    """You square the sum of the differences. Square each difference first."""
    return (A.sum(axis=1)[:, None] - B.sum(axis=1)) ** 2


@squared_distances.mistake("distances")
def cross_term_wrong(A, B):
    """The middle term of the expansion is wrong. It is -2 times the dot product."""
    return np.maximum(expanded(A, B, 1), 0)


cross_term_wrong.also(lambda A, B: np.maximum(expanded(A, B, -2), 0))


def right_but_for_rounding(A, B):
    distances = squared_distances(A, B)
    if not np.allclose(distances, squared_euclidean(A, B), atol=1e-9):
        return False
    return (distances < 0).any() or None


@squared_distances.mistake("distances", symptom=right_but_for_rounding)
def not_clipped(A, B):
    """Rounding takes the expanded form just below zero for equal rows. Clip the result at 0."""
    return expanded(A, B)


def negated(A, B):
    return -squared_euclidean(A, B)


def follows(function, inputs, combine, distance=squared_euclidean, change_k=lambda k, n: k):
    """A symptom, and an example of it: the answers are right for another rule of search.

    Ties may break either way, so comparing with one wrong implementation would not do.
    """

    def allowed(X, y, X_new, k):
        return right_answers(combine, X, y, X_new, change_k(k, len(X)), distance)

    def symptom():
        cases = samples(inputs, 30)
        return not any(wrong_rows(function(**case), allowed(**case)) for case in cases)

    return symptom, lambda *arguments: np.array([answers[0] for answers in allowed(*arguments)])


def search_mistakes(function, inputs, combine):
    """The mistakes in finding neighbours, which classification and regression share."""
    farthest, by_farthest = follows(function, inputs, combine, negated)
    taxicab, by_taxicab = follows(function, inputs, combine, manhattan)
    one_more, by_one_more = follows(function, inputs, combine, change_k=lambda k, n: min(k + 1, n))
    only_one, by_only_one = follows(function, inputs, combine, change_k=lambda k, n: 1)

    @function.mistake("voting-and-averaging", symptom=farthest)
    def farthest_neighbours(X, y, X_new, k):
        """You use the k farthest rows. Sort the distances from small to large."""
        return by_farthest(X, y, X_new, k)

    @function.mistake("distances", symptom=taxicab)
    def manhattan_distance(X, y, X_new, k):
        """The neighbours are nearest by the sum of absolute differences. Use their squares."""
        return by_taxicab(X, y, X_new, k)

    @function.mistake("voting-and-averaging", symptom=one_more)
    def one_neighbour_too_many(X, y, X_new, k):
        """You use k + 1 neighbours. The slice [:k] already holds k of them."""
        return by_one_more(X, y, X_new, k)

    @function.mistake("voting-and-averaging", symptom=only_one)
    def k_ignored(X, y, X_new, k):
        """Only the nearest row counts, whatever k is."""
        return by_only_one(X, y, X_new, k)

    def misses_some_of_its_own_rows():
        X, y = own_rows(150)
        y = y.astype(samples(inputs)[0]["y"].dtype)
        on, beside = (np.mean(function(X, y, X + shift, 1) == y) for shift in (0, 0.001))
        return 0.4 < on < 1 and beside == 1

    @function.mistake("distances", symptom=misses_some_of_its_own_rows)
    def root_of_negative_distance(X, y, X_new, k):
        """A row that equals the query is missed. Its expanded squared distance can round to below
        zero, and the root of that is NaN. Clip at 0, or leave out the root.
        """
        nearest = np.sqrt(expanded(X_new, X)).argsort(axis=1)[:, :k]
        return np.array([combine(y[rows])[0] for rows in nearest])


search_mistakes(knn_classify, classifications, winners)
search_mistakes(knn_regress, regressions, mean)


def nearest_first(X, y, X_new):
    return y[squared_euclidean(X_new, X).argsort(axis=1, kind="stable")]


@knn_classify.mistake("voting-and-averaging")
def labels_used_as_indices(X, y, X_new, k):
    """You count votes with np.bincount, which refuses negative labels. Try np.unique."""
    return [np.bincount(labels[:k]).argmax() for labels in nearest_first(X, y, X_new)]


def gives_position_of_label():
    X, y = np.array([[0.0], [1.0], [2.0]]), np.array([30, 10, 20])
    return knn_classify(X, y, X, 1).tolist() in ([2, 0, 1], [0, 0, 0], [0, 1, 2])


@knn_classify.mistake("voting-and-averaging", symptom=gives_position_of_label)
def position_instead_of_label(X, y, X_new, k):
    """You return a position in an array. Look up the label that stands at that position."""
    counts = (nearest_first(X, y, X_new)[:, :k, None] == np.unique(y)).sum(axis=1)
    return counts.argmax(axis=1)


@knn_classify.mistake("voting-and-averaging")
def labels_averaged(X, y, X_new, k):
    """You average the labels. They are names, not amounts: count them and take the commonest."""
    return nearest_first(X, y, X_new)[:, :k].mean(axis=1).round()


labels_averaged.also(lambda X, y, X_new, k: nearest_first(X, y, X_new)[:, :k].mean(axis=1))


@knn_classify.mistake("voting-and-averaging")
def largest_label(X, y, X_new, k):
    """You return the largest label. max of a dict compares its keys: compare the counts."""
    return nearest_first(X, y, X_new)[:, :k].max(axis=1)


@knn_classify.mistake("voting-and-averaging")
def median_label(X, y, X_new, k):
    """You take the median label. Labels have no order: count them and take the commonest."""
    return np.median(nearest_first(X, y, X_new)[:, :k], axis=1).astype(int)


def takes_the_second_nearest():
    X, y = np.array([[0.0], [1.0], [3.0], [7.0]]), np.array([0, 1, 2, 3])
    return knn_classify(X, y, X + 0.1, 1).tolist() == [1, 0, 1, 2]


@knn_classify.mistake("voting-and-averaging", symptom=takes_the_second_nearest)
def nearest_row_has_no_vote(X, y, X_new, k):
    """The nearest row is skipped. A query is not part of X, so there is no self to leave out."""
    return [winners(labels[1 : k + 1])[0] for labels in nearest_first(X, y, X_new)]


def outvoted_by_tied_rows():
    is_right, _ = follows(knn_classify, classifications, winners)
    return is_right() and knn_classify(*crowded_boundary())[0] == 4


@knn_classify.mistake("ties", symptom=outvoted_by_tied_rows)
def all_tied_rows_vote(X, y, X_new, k):
    """Every row that ties for the k-th place gets a vote. Use exactly k rows."""
    return [winners(y[row <= np.sort(row)[k - 1]])[0] for row in squared_euclidean(X_new, X)]


@knn_regress.mistake("voting-and-averaging")
def median_of_neighbours(X, y, X_new, k):
    """You take the median of the neighbours' targets. Take their mean."""
    return np.median(nearest_first(X, y, X_new)[:, :k], axis=1)


@knn_regress.mistake("voting-and-averaging")
def sum_of_neighbours(X, y, X_new, k):
    """You add up the neighbours' targets, but do not divide by k."""
    return nearest_first(X, y, X_new)[:, :k].sum(axis=1)


@knn_regress.mistake("voting-and-averaging")
def nearest_row_skipped(X, y, X_new, k):
    """The nearest row is skipped. A query is not part of X, so there is no self to leave out."""
    return nearest_first(X, y, X_new)[:, 1 : k + 1].mean(axis=1)


@knn_regress.mistake("ties")
def all_tied_rows_used(X, y, X_new, k):
    """Every row that ties for the k-th place is used. Use exactly k rows."""
    distances = squared_euclidean(X_new, X)
    within = distances <= np.sort(distances, axis=1)[:, k - 1 : k]
    return within @ y / within.sum(axis=1)


@knn_regress.mistake("the-choice-of-k")
def partition_past_the_end(X, y, X_new, k):
    """np.argpartition counts from 0, so it fails when k = n. Partition at k - 1."""
    return y[np.argpartition(squared_euclidean(X_new, X), k, axis=1)[:, :k]].mean(axis=1)


@knn_regress.mistake("ties")
def neighbour_found_by_its_distance(X, y, X_new, k):
    """You look each neighbour up by its distance, so one of two tied rows counts twice. Sort the
    indices instead, with np.argsort.
    """
    rows = squared_euclidean(X_new, X).tolist()
    return np.array([y[[row.index(value) for value in sorted(row)[:k]]].mean() for row in rows])


def leans_towards_the_nearer_row():
    X, y = np.array([[0.0], [1.0], [9.0]]), np.array([0.0, 1.0, 50.0])
    left, middle, right = knn_regress(X, y, np.array([[0.25], [0.5], [0.75]]), 2)
    return 0 < left < 0.49 and np.allclose([middle, left + right], [0.5, 1], atol=1e-4)


@knn_regress.mistake("voting-and-averaging", symptom=leans_towards_the_nearer_row)
def weighted_by_distance(X, y, X_new, k):
    """Nearer rows count for more. Here each of the k rows counts equally."""
    weights = 1 / (1e-9 + np.sort(squared_euclidean(X_new, X), axis=1)[:, :k])
    return np.average(nearest_first(X, y, X_new)[:, :k], axis=1, weights=weights)
