import numpy as np

from checks.shared import datasets
from checks.shared.clusters import euclidean, groups, partition, untied_points
from mlkata.kit import (
    Floats,
    Indices,
    Integers,
    Number,
    Parts,
    expect,
    expect_at_most,
    expect_close,
    expect_equal,
    learner,
    oracle,
)

SUMMARIES = {"single": np.min, "complete": np.max, "average": np.mean}
METHODS = tuple(SUMMARIES)


def definition(A, B, method):
    return SUMMARIES[method](euclidean(A, B))


def linkage_table(distances, clusters, method):
    """The linkage distance between all the clusters, each from all its pairs of rows."""
    order, sizes = np.concatenate(clusters), np.array([len(rows) for rows in clusters])
    starts = np.cumsum(sizes) - sizes
    fold = {"single": np.minimum, "complete": np.maximum, "average": np.add}[method].reduceat
    table = fold(fold(distances[order][:, order], starts, axis=0), starts, axis=1)
    np.fill_diagonal(table, np.inf)
    return table / np.outer(sizes, sizes) if method == "average" else table


def clusters_after(merges, count):
    """The rows of each cluster, by its number, after the first `count` merges."""
    n = len(merges) + 1
    clusters = {row: [row] for row in range(n)}
    for t, (a, b) in enumerate(merges[:count].tolist()):
        clusters[n + t] = clusters.pop(a) + clusters.pop(b)
    return clusters


def labels_after(merges, count):
    labels = np.zeros(len(merges) + 1, dtype=int)
    for number, rows in clusters_after(merges, count).items():
        labels[rows] = number
    return labels


def cluster_pairs(draw):
    d = draw.size(1, 4)
    A, B = draw.array(draw.size(1, 5), d), draw.array(draw.size(1, 5), d)
    return {"A": A, "B": B, "method": draw.choice(*METHODS)}


def overlapping_pairs(draw):
    case = cluster_pairs(draw)
    unit = draw.choice(1, 2**40, 2**-30)
    A, B = (draw.grid(*case[name].shape) * unit for name in "AB")
    return {"A": A, "B": np.vstack([B, A[:1]]) if draw.choice(True, False) else B}


def clouds(draw):
    X = untied_points(draw, draw.size(2, 9), draw.size(1, 4))
    return {"X": X, "method": draw.choice(*METHODS)}


def larger_clouds(draw):
    return {"X": untied_points(draw, draw.size(4, 12), draw.size(1, 3))}


def lattices(draw):
    return {"X": draw.grid(draw.size(3, 9), draw.size(1, 2))}


def rescaled_clouds(draw):
    X = clouds(draw)["X"]
    return {"X": X * 1e-9, "huge": X * 1e12, "method": draw.choice(*METHODS)}


def trees(draw):
    n = draw.size(3, 11)
    existing, merges = list(range(n)), []
    for t in range(n - 1):
        merges.append([existing.pop(draw.rng.integers(len(existing))) for _ in range(2)])
        existing.append(n + t)
    return {"merges": np.array(merges), "k": draw.size(2, n - 1)}


def real_rows():
    return datasets.load("wine", rows=24)[0]


@oracle
def scipy_linkage(X, method):
    from scipy.cluster.hierarchy import linkage

    table = linkage(X, method)
    return table[:, :2].astype(int), table[:, 2]


@oracle
def scipy_cut(X, method, k):
    from scipy.cluster.hierarchy import fcluster, linkage

    return fcluster(linkage(X, method), k, "maxclust")


@learner(inputs=cluster_pairs)
def linkage_distance(A, B, method):
    return Number()


@learner(inputs=clouds, examples=20)
def agglomerate(X, method):
    return Parts(merges=Indices(len(X) - 1, 2, below=2 * len(X) - 1), heights=Floats(len(X) - 1))


@learner(inputs=trees, canonical=partition)
def cut(merges, k):
    return Integers(len(merges) + 1)


def expect_tree(merges):
    n = len(merges) + 1
    existing = set(range(n))
    for t, (a, b) in enumerate(merges.tolist()):
        summary = f"Merge {t} must join two different clusters that exist at that point."
        is_valid = a != b and {a, b} <= existing
        expect(is_valid, summary, your_merges=merges, clusters_that_exist=sorted(existing))
        existing = existing - {a, b} | {n + t}


def expect_greedy(X, method):
    """Replays the learner's own merges, so that any way of breaking ties passes."""
    merges, heights = agglomerate(X, method)
    expect_tree(merges)
    distances, scale = euclidean(X, X), np.linalg.norm(X, axis=1).max()
    joined = []
    for t, (a, b) in enumerate(merges.tolist()):
        clusters = clusters_after(merges, t)
        numbers, table = list(clusters), linkage_table(distances, list(clusters.values()), method)
        joined.append(table[numbers.index(a), numbers.index(b)])
        if joined[-1] > table.min() + 1e-6 * scale:
            closest = [clusters[numbers[i]] for i in divmod(table.argmin(), len(table))]
            expect(
                False,
                f"Merge {t} does not join a closest pair.",
                rows_you_join=[clusters[a], clusters[b]],
                their_distance=joined[-1],
                closest_pair=closest,
                its_distance=table.min(),
            )
    expect_close(heights, np.array(joined), "your heights", "distances of your pairs", scale=scale)


def expect_grouping(labels, expected):
    same = np.array_equal(partition(labels), partition(expected))
    summary = "The rows are grouped wrongly."
    expect(same, summary, your_groups=groups(labels), expected_groups=groups(expected))


@linkage_distance.claim("three-linkages")
def test_distance_matches_definition(A, B):
    """It is the smallest, largest or mean distance over all pairs with one row from each side."""
    for method in METHODS:
        expect_close(linkage_distance(A, B, method), definition(A, B, method))


@linkage_distance.claim("in-scikit-learn")
def test_distance_is_scipys_last_height():
    """On real data, the last two of SciPy's clusters are as far apart as SciPy says."""
    X = real_rows()
    for method in METHODS:
        merges, heights = scipy_linkage(X, method)
        A, B = (X[rows] for rows in clusters_after(merges, len(X) - 2).values())
        expect_close(linkage_distance(A, B, method), heights[-1], versus="SciPy's height")


@linkage_distance.claim("three-linkages", inputs=overlapping_pairs, examples=20, edge=True)
def test_shared_rows_and_any_units(A, B):
    """It is right when the clusters share a row, and for tiny and huge distances."""
    for method in METHODS:
        scale = max(A.max(), B.max())
        expect_close(linkage_distance(A, B, method), definition(A, B, method), scale=scale)


@agglomerate.claim("merging")
def test_merges_form_a_tree(X, method):
    """Each merge joins two clusters that exist, and makes the cluster n + t."""
    expect_tree(agglomerate(X, method)[0])


@agglomerate.claim("merging")
def test_each_merge_joins_a_closest_pair(X, method):
    """Each merge joins a closest pair, and its height is their linkage distance."""
    expect_greedy(X, method)


@agglomerate.claim("heights-never-fall")
def test_heights_never_fall(X, method):
    """No merge is lower than the one before it."""
    _, heights = agglomerate(X, method)
    expect_at_most("A height fell.", each_height=heights[:-1], the_next=heights[1:])


@agglomerate.claim("updating-the-distances", inputs=larger_clouds, examples=6)
def test_every_linkage_with_uneven_clusters(X):
    """All three linkages stay right when clusters of different sizes merge."""
    for method in METHODS:
        expect_greedy(X, method)


@agglomerate.claim("in-scikit-learn")
def test_matches_scipy_on_real_data():
    """On real data without ties, the heights and the merges are SciPy's."""
    for method in METHODS:
        merges, heights = agglomerate(real_rows(), method)
        expected = scipy_linkage(real_rows(), method)
        expect_close(heights, expected[1], "your heights", "SciPy's")
        expect_equal(np.sort(merges), np.sort(expected[0]), "your merges", "SciPy's")


@agglomerate.claim("ties", inputs=lattices, examples=10, edge=True)
def test_ties_and_repeated_rows(X):
    """With tied distances and repeated rows, each merge still joins one closest pair."""
    for method in METHODS:
        expect_greedy(X, method)


@agglomerate.claim("merging", inputs=rescaled_clouds, examples=4, edge=True)
def test_merges_in_any_units(X, huge, method):
    """It is right for tiny and for huge distances."""
    expect_greedy(X, method)
    expect_greedy(huge, method)


@cut.claim("cutting")
def test_gives_k_clusters(merges, k):
    """There are exactly k different labels."""
    labels = cut(merges, k)
    expect(len(set(labels)) == k, f"There should be {k} clusters.", your_labels=labels)


@cut.claim("cutting")
def test_groups_follow_the_first_merges(merges, k):
    """Two rows share a label exactly when the first n - k merges have joined them."""
    expect_grouping(cut(merges, k), labels_after(merges, len(merges) + 1 - k))


@cut.claim("cutting", examples=10)
def test_cuts_are_nested(merges, k):
    """Asking for one more cluster splits one in two, and leaves the others alone."""
    coarse, fine = cut(merges, k), cut(merges, k + 1)
    pieces = len(set(zip(coarse, fine, strict=True)))
    expect(pieces == k + 1, "The cuts are not nested.", at_k=coarse, at_k_plus_one=fine)


@cut.claim("in-scikit-learn")
def test_cuts_like_scipy():
    """On real data the groups are those of SciPy's fcluster."""
    X = datasets.load("wine")[0]
    for method, k in zip(METHODS, (4, 3, 12), strict=True):
        expect_grouping(cut(scipy_linkage(X, method)[0], k), scipy_cut(X, method, k))


@cut.claim("cutting", examples=5, edge=True)
def test_one_cluster_or_n(merges):
    """With k = 1 all rows are together, and with k = n each is alone."""
    for tree in (merges, np.array([[1, 0]])):
        expect_grouping(cut(tree, 1), np.zeros(len(tree) + 1))
        expect_grouping(cut(tree, len(tree) + 1), np.arange(len(tree) + 1))
