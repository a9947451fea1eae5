import numpy as np

from checks.shared.distances import manhattan, squared_euclidean
from mlkata.kit import close, samples

from .test_knn import (
    classifications,
    crowded_boundary,
    distant_rows,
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

LINE = np.array([[0.0], [1.0], [3.0], [7.0]])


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


def standardised(A, B):
    deviation = np.where(np.ptp(B, axis=0) > 0, B.std(axis=0), 1)
    return squared_euclidean(A / deviation, B / deviation)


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

    def typed(y):
        return np.array(y, dtype=samples(inputs)[0]["y"].dtype)

    def from_rows(y, nearest):
        return np.array([combine(y[rows])[0] for rows in nearest])

    def ignores_units():
        """In equal units, a different column decides for each query."""
        X, y, X_new = np.eye(2), typed([0, 1]), np.array([[0.9, 0.6], [0.6, 0.9]])
        return all(close(function(X * u, y, X_new * u, 1), y) for u in ([1, 100], [100, 1]))

    @function.mistake("scale-matters", symptom=ignores_units)
    def columns_rescaled(X, y, X_new, k):
        """You rescale the columns. That is the caller's choice: use them as they are given."""
        return from_rows(y, standardised(X_new, X).argsort(axis=1)[:, :k])

    def leaves_out_the_last():
        cases = [case for case in samples(inputs, 30) if case["k"] > 1]

        def is_right_for(fewer):
            allowed = (right_answers(combine, **{**c, "k": c["k"] - fewer}) for c in cases)
            return not any(map(wrong_rows, (function(**case) for case in cases), allowed))

        return is_right_for(1) and not is_right_for(0)

    @function.mistake("voting-and-averaging", symptom=leaves_out_the_last)
    def one_neighbour_too_few(X, y, X_new, k):
        """You use k - 1 neighbours. A slice stops before its end, so [:k] holds k of them."""
        return from_rows(y, squared_euclidean(X_new, X).argsort(axis=1)[:, : max(k - 1, 1)])

    def right_only_one_row_at_a_time():
        X_new, y = LINE[[0, 0, 0, 3]], typed([0, 1, 2, 3])
        alone = np.ravel([function(LINE, y, row[None], 1) for row in X_new])
        together = function(LINE, y, X_new, 1)
        return close(alone, [0, 0, 0, 3]) and close(together[:3], alone[:3]) and together[3] < 2

    @function.mistake("voting-and-averaging", symptom=right_only_one_row_at_a_time)
    def neighbours_carried_over(X, y, X_new, k):
        """A row of X_new is right alone, but not after other rows. Start the distances and the
        neighbours afresh for each row.
        """
        nearest = squared_euclidean(X_new, X).argsort(axis=1)[:, :k]
        return from_rows(y, [nearest[: row + 1].ravel() for row in range(len(X_new))])

    def takes_the_second_nearest():
        return function(LINE, typed([0, 1, 2, 3]), LINE + 0.1, 1).tolist() == [1, 0, 1, 2]

    @function.mistake("voting-and-averaging", symptom=takes_the_second_nearest)
    def nearest_row_skipped(X, y, X_new, k):
        """The nearest row is skipped. A query is not part of X, so there is no self to omit."""
        return from_rows(y, squared_euclidean(X_new, X).argsort(axis=1)[:, 1 : k + 1])

    def raises_only_when_k_is_n():
        raised = [function.raises(LINE, typed([0, 1, 2, 3]), LINE, k) for k in (3, 4)]
        return raised == [None, "ValueError"]

    @function.mistake("the-choice-of-k", symptom=raises_only_when_k_is_n)
    def partition_past_the_end(X, y, X_new, k):
        """Your search fails when k = n. np.argpartition counts from 0, so partition at k - 1."""
        return from_rows(y, np.argpartition(squared_euclidean(X_new, X), k, axis=1)[:, :k])

    def loses_rows_at_equal_distances():
        y, X_new = typed([0, 3, 3, 0, 0]), np.zeros((1, 1))
        tied, untied = (
            function(np.c_[[*nearest, 7.0, 9.0]], y, X_new, 3) for nearest in ([1, 1, 1], [1, 2, 3])
        )
        return close(untied, combine(y[:3])) and close(tied, [0])

    @function.mistake("ties", symptom=loses_rows_at_equal_distances)
    def neighbour_found_by_its_distance(X, y, X_new, k):
        """You look each neighbour up by its distance, so of several tied rows only one is found.
        Sort the indices instead, with np.argsort.
        """
        rows = squared_euclidean(X_new, X).tolist()
        return from_rows(y, [[row.index(value) for value in sorted(row)[:k]] for row in rows])

    def wrong_only_in_huge_units():
        X, y, X_new = distant_rows()
        usual, huge = (function(unit * X, typed(y), X_new, 3) for unit in (1e-20, 1))
        return close(usual, combine(y[:3])) and not close(huge, usual)

    @function.mistake("distances", symptom=wrong_only_in_huge_units)
    def large_number_for_infinity(X, y, X_new, k):
        """Your search fails in huge units. If a large number stands for "farther than any row",
        real distances can exceed it: use np.inf.
        """
        distances, nearest = squared_euclidean(X_new, X), []
        for _ in range(k):
            nearest.append(distances.argmin(axis=1))
            distances[np.arange(len(X_new)), nearest[-1]] = 1e18
        return from_rows(y, np.transpose(nearest))

    def misses_some_of_its_own_rows():
        X, y = own_rows(150)
        y = typed(y)
        on, beside = (np.mean(function(X, y, X + shift, 1) == y) for shift in (0, 0.001))
        return 0.4 < on < 1 and beside == 1

    @function.mistake("distances", symptom=misses_some_of_its_own_rows)
    def root_of_negative_distance(X, y, X_new, k):
        """A row that equals the query is missed. Its expanded squared distance can round to below
        zero, and the root of that is NaN. Clip at 0, or leave out the root.
        """
        return from_rows(y, np.sqrt(expanded(X_new, X)).argsort(axis=1)[:, :k])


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


median_label.also(lambda X, y, X_new, k: np.sort(nearest_first(X, y, X_new)[:, :k])[:, k // 2])


def returns_the_votes():
    return [knn_classify(LINE, np.array([7, 7, 7, 9]), LINE[:1], k)[0] for k in (2, 4)] == [2, 3]


@knn_classify.mistake("voting-and-averaging", symptom=returns_the_votes)
def count_instead_of_label(X, y, X_new, k):
    """You return the winner's number of votes. Return its label."""
    nearest = nearest_first(X, y, X_new)[:, :k]
    return [np.unique(labels, return_counts=True)[1].max() for labels in nearest]


def rarest(labels):
    names, counts = np.unique(labels, return_counts=True)
    return names[counts == counts.min()]


loses_the_vote, by_fewest_votes = follows(knn_classify, classifications, rarest)


@knn_classify.mistake("voting-and-averaging", symptom=loses_the_vote)
def least_common_label(X, y, X_new, k):
    """You return the label with the fewest votes. Take the one with the most."""
    return by_fewest_votes(X, y, X_new, k)


def near_row_outvotes_two():
    y, X_new = np.array([0, 1, 1]), np.zeros((1, 1))
    tables = np.c_[[1, 1.01, 1.02]], np.c_[[0.01, 5, 6]]
    return [knn_classify(X, y, X_new, 3)[0] for X in tables] == [1, 0]


@knn_classify.mistake("voting-and-averaging", symptom=near_row_outvotes_two)
def votes_weighted_by_distance(X, y, X_new, k):
    """Nearer rows count for more. Here each of the k rows has one vote."""
    names, weights = np.unique(y), 1 / (1e-9 + np.sort(squared_euclidean(X_new, X))[:, :k, None])
    votes = weights * (nearest_first(X, y, X_new)[:, :k, None] == names)
    return names[votes.sum(axis=1).argmax(axis=1)]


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


@knn_regress.mistake("ties")
def all_tied_rows_used(X, y, X_new, k):
    """Every row that ties for the k-th place is used. Use exactly k rows."""
    distances = squared_euclidean(X_new, X)
    within = distances <= np.sort(distances, axis=1)[:, k - 1 : k]
    return within @ y / within.sum(axis=1)


def leans_towards_the_nearer_row():
    X, y = np.array([[0.0], [1.0], [9.0]]), np.array([0.0, 1.0, 50.0])
    left, middle, right = knn_regress(X, y, np.array([[0.25], [0.5], [0.75]]), 2)
    return 0 < left < 0.49 and np.allclose([middle, left + right], [0.5, 1], atol=1e-4)


@knn_regress.mistake("voting-and-averaging", symptom=leans_towards_the_nearer_row)
def weighted_by_distance(X, y, X_new, k):
    """Nearer rows count for more. Here each of the k rows counts equally."""
    weights = 1 / (1e-9 + np.sort(squared_euclidean(X_new, X), axis=1)[:, :k])
    return np.average(nearest_first(X, y, X_new)[:, :k], axis=1, weights=weights)
