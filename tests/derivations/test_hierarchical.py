import numpy as np
import pytest
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import pdist

from checks.shared.clusters import partition
from solutions.clustering.dbscan import dbscan
from solutions.clustering.hierarchical import agglomerate, cut, linkage_distance

X = np.random.default_rng(0).standard_normal((200, 3))


def test_update_formulas():
    A, B, C = X[:2], X[2:7], X[7:10]
    for method, combine in [
        ("single", min),
        ("complete", max),
        ("average", lambda a, b: (2 * a + 5 * b) / 7),
    ]:
        parts = (linkage_distance(part, C, method) for part in (A, B))
        assert linkage_distance(X[:7], C, method) == pytest.approx(combine(*parts))


def test_worked_table():
    merges, heights = agglomerate(np.array([[0.0], [1], [5], [7]]), "complete")
    assert np.sort(merges).tolist() == [[0, 1], [2, 3], [4, 5]]
    assert heights.tolist() == [1, 2, 7]


@pytest.mark.parametrize("method", ["single", "complete", "average"])
def test_squaring_changes_only_average_merges(method):
    merges, _ = agglomerate(X, method)
    assert np.array_equal(np.sort(merges), linkage(X, method)[:, :2])
    squared = linkage(pdist(X) ** 2, method)[:, :2]
    assert np.array_equal(np.sort(merges), squared) == (method != "average")


def test_single_linkage_is_dbscan():
    merges, heights = agglomerate(X, "single")
    labels = cut(merges, len(X) - np.sum(heights <= 0.5))
    assert np.array_equal(partition(labels), partition(dbscan(X, 0.5, 1)))


def test_centroid_heights_can_fall():
    assert np.allclose(linkage([[0, 0], [1, 0], [0.5, 0.9]], "centroid")[:, 2], [1, 0.9])
