from functools import cache, partial

import numpy as np

from checks.shared.clusters import euclidean
from checks.shared.distances import manhattan, squared_euclidean
from mlkata.kit import close, generator

from .test_hierarchical import (
    METHODS,
    SUMMARIES,
    agglomerate,
    cut,
    definition,
    labels_after,
    linkage_distance,
    linkage_table,
)

SWAPPED = {"single": "complete", "complete": "single", "average": "average"}


def between_means(A, B):
    return np.linalg.norm(A.mean(axis=0) - B.mean(axis=0))


@linkage_distance.mistake("three-linkages")
def distances_squared(A, B, method):
    """You use squared distances. Take the root of each one before you combine them."""
    return SUMMARIES[method](squared_euclidean(A, B))


@linkage_distance.mistake("three-linkages")
def root_taken_last(A, B, method):
    """You average the squared distances and then take the root. Take each root first."""
    return np.sqrt(SUMMARIES[method](squared_euclidean(A, B)))


@linkage_distance.mistake("three-linkages")
def manhattan_distance(A, B, method):
    """You add up absolute differences, which is the Manhattan distance. Use the Euclidean one."""
    return SUMMARIES[method](manhattan(A, B))


@linkage_distance.mistake("three-linkages")
def single_and_complete_swapped(A, B, method):
    """Single and complete are swapped. Single takes the smallest distance."""
    return definition(A, B, SWAPPED[method])


@linkage_distance.mistake("three-linkages")
def distance_between_means(A, B, method):
    """You measure between the two means. Average linkage is the mean of all the distances."""
    return between_means(A, B) if method == "average" else definition(A, B, method)


@linkage_distance.mistake("three-linkages")
def wrong_number_of_pairs(A, B, method):
    """The sum of the distances is not divided by the number of pairs, len(A) * len(B)."""
    total = euclidean(A, B).sum()
    return total / (len(A) + len(B)) if method == "average" else definition(A, B, method)


wrong_number_of_pairs.also(
    lambda A, B, method: definition(A, B, method) * (len(A) * len(B) if method == "average" else 1)
)


@linkage_distance.mistake("three-linkages")
def pairs_within_a_cluster(A, B, method):
    """Complete linkage takes in pairs from the same cluster. Use one row of A and one of B."""
    both = np.vstack([A, B])
    return definition(both, both, method) if method == "complete" else definition(A, B, method)


def greedy(X, table_of):
    """Merges by any table of distances between the current clusters."""
    n, merges, heights = len(X), [], []
    clusters = {row: [row] for row in range(n)}
    for t in range(n - 1):
        table = table_of(list(clusters.values()), merges)
        np.fill_diagonal(table, np.inf)
        first, second = divmod(table.argmin(), len(table))
        a, b = list(clusters)[first], list(clusters)[second if second != first else first + 1]
        merges.append([a, b])
        heights.append(table.min())
        clusters[n + t] = clusters.pop(a) + clusters.pop(b)
    return np.array(merges), np.array(heights)


def linked(X, method, distance=euclidean):
    distances = distance(X, X)
    return greedy(X, lambda clusters, _: linkage_table(distances, clusters, method))


def linked_by_means(X, method):
    def table(clusters, _):
        means = np.array([X[rows].mean(axis=0) for rows in clusters])
        return euclidean(means, means)

    return greedy(X, table) if method == "average" else linked(X, method)


def linked_by_halves(X, method):
    def table(_, merges):
        shares = dict(enumerate(np.eye(len(X))))
        for t, (a, b) in enumerate(merges):
            shares[len(X) + t] = (shares.pop(a) + shares.pop(b)) / 2
        weights = np.array(list(shares.values()))
        return weights @ euclidean(X, X) @ weights.T

    return greedy(X, table) if method == "average" else linked(X, method)


def renumbered(X, method, rename):
    """The right merges, with each cluster under the name that `rename` gives it."""
    merges, heights = linked(X, method)
    names = list(range(len(X)))
    for t, pair in enumerate(merges):
        names.append(rename(*(names[number] for number in pair), len(X) + t))
    return np.array(names)[merges], heights


def by_position(X, method, keeps_place):
    merges, heights = linked(X, method)
    existing, positions = list(range(len(X))), []
    for t, pair in enumerate(merges.tolist()):
        first, second = sorted(existing.index(number) for number in pair)
        positions.append([first, second])
        del existing[second], existing[first]
        existing.insert(first if keeps_place else len(existing), len(X) + t)
    return np.array(positions), heights


UNTIED = [(generator("untied", d).standard_normal((8, d)), m) for d in (2, 3) for m in METHODS]


def like(*versions):
    """A symptom, because ties may break either way: it agrees with a version where none occur."""

    @cache
    def answers(version):
        return [version(*case) for case in UNTIED]

    def agrees(version):
        return all(
            np.array_equal(np.sort(mine[0]), np.sort(theirs[0])) and close(mine[1], theirs[1])
            for mine, theirs in zip(
                (agglomerate(*case) for case in UNTIED), answers(version), strict=True
            )
        )

    return lambda: any(map(agrees, versions))


def merging_mistake(name, read, advice, *versions):
    def first(X, method):
        return versions[0](X, method)

    first.__name__, first.__doc__ = name, advice
    entry = agglomerate.mistake(read, symptom=like(*versions))(first)
    for version in versions[1:]:
        entry.also(version)


merging_mistake(
    "merged_by_squared_distance",
    "three-linkages",
    "You work with squared distances. Take their roots first: that changes the average too.",
    partial(linked, distance=squared_euclidean),
)
merging_mistake(
    "root_of_heights_taken_last",
    "three-linkages",
    "You average squared distances, and take the root only of the height. Take the roots first.",
    lambda X, method: (
        linked(X, method, squared_euclidean)[0],
        np.sqrt(linked(X, method, squared_euclidean)[1]),
    ),
)
merging_mistake(
    "merged_by_manhattan_distance",
    "three-linkages",
    "You add up absolute differences, which is the Manhattan distance. Use the Euclidean one.",
    partial(linked, distance=manhattan),
)
merging_mistake(
    "linkages_swapped",
    "three-linkages",
    "Single and complete are swapped. Single takes the smallest distance.",
    lambda X, method: linked(X, SWAPPED[method]),
)
merging_mistake(
    "method_ignored",
    "three-linkages",
    "You use the same linkage whatever method is.",
    *(lambda X, method, fixed=fixed: linked(X, fixed) for fixed in METHODS),
)
merging_mistake(
    "merged_by_means",
    "three-linkages",
    "You measure between the clusters' means. Average linkage is the mean of all the distances.",
    linked_by_means,
)
merging_mistake(
    "average_ignores_sizes",
    "updating-the-distances",
    "You average the distances to the two parts half and half. Weight each by its number of rows.",
    linked_by_halves,
)
merging_mistake(
    "old_number_reused",
    "merging",
    "The merged cluster keeps the number of one of its parts. Merge t makes the cluster n + t.",
    partial(renumbered, rename=lambda a, b, new: min(a, b)),
    partial(renumbered, rename=lambda a, b, new: max(a, b)),
)
merging_mistake(
    "positions_instead_of_numbers",
    "merging",
    "You record positions in a list that shrinks. Keep each cluster's own number beside it.",
    partial(by_position, keeps_place=False),
    partial(by_position, keeps_place=True),
)


def skips_repeated_row():
    _, heights = agglomerate(np.array([[0.0], [0.0], [3.0], [7.0]]), "single")
    return heights[0] == 3 and like(linked)()


@agglomerate.mistake("ties", symptom=skips_repeated_row)
def zero_distances_skipped(X, method):
    """You skip every distance of 0, but repeated rows merge first. Skip only the diagonal."""
    distances = euclidean(X, X)
    return linked(X, method, lambda *_: np.where(distances > 0, distances, distances.max() + 1))


def wrong_only_in_extreme_units():
    X, method = UNTIED[0]

    def is_right(unit):
        if agglomerate.raises(unit * X, method):
            return False
        heights = agglomerate.unchecked(unit * X, method)[1]
        return close(np.divide(heights, unit), linked(X, method)[1])

    return like(linked)() and not (is_right(1e-12) and is_right(1e12))


@agglomerate.mistake("merging", symptom=wrong_only_in_extreme_units)
def constant_in_the_search(X, method):
    """A fixed number spoils tiny or huge distances. Use np.inf where you mean "very far", and
    compare distances without a tolerance.
    """
    return linked(X, method, lambda A, B: euclidean(A, B).clip(max=1e9))


@cut.mistake("cutting")
def k_merges_made(merges, k):
    """You make k merges. Each one removes a cluster, so k clusters are left after n - k."""
    return labels_after(merges, k)


k_merges_made.also(lambda merges, k: labels_after(merges, k - 1))


@cut.mistake("cutting")
def one_merge_too_few(merges, k):
    """You stop one merge early. There are n = len(merges) + 1 rows, and n - k merges to make."""
    return labels_after(merges, max(len(merges) - k, 0))


@cut.mistake("cutting")
def one_merge_too_many(merges, k):
    """You make one merge too many, which leaves k - 1 clusters. Make n - k of them."""
    return labels_after(merges, len(merges) + 2 - k)


@cut.mistake("cutting")
def slice_ends_at_minus_zero(merges, k):
    """With k = 1 you make no merges, as merges[:-0] is empty. Slice up to n - k."""
    return labels_after(merges, 1 - k)


@cut.mistake("cutting", symptom=lambda merges, k: len(cut.unchecked(merges, k)) == len(merges))
def one_row_too_few(merges, k):
    """You return one label too few. It takes n - 1 merges to join n rows."""
    return labels_after(merges, len(merges) + 1 - k)[:-1]


@cut.mistake("cutting")
def labels_not_handed_down(merges, k):
    """Each row keeps the label of its first merge. A later merge must relabel all of its rows."""
    n = len(merges) + 1
    labels = np.arange(2 * n)
    for t in range(n - k):
        labels[merges[t]] = n + t
    return labels[:n]


@cut.mistake(
    "cutting", symptom=lambda merges, k: len(cut.unchecked(merges, k)) == 2 * len(merges) + 1
)
def merged_clusters_labelled_too(merges, k):
    """You return labels for the merged clusters as well. Keep only the first n, for the rows."""
    return np.concatenate([labels_after(merges, len(merges) + 1 - k), np.zeros(len(merges))])
