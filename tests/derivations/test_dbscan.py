import numpy as np

from checks.shared.clusters import euclidean, partition
from solutions.clustering.dbscan import core_points, dbscan

X = np.random.default_rng(0).standard_normal((120, 2))


def test_core_grouping_and_noise_ignore_order():
    order = np.random.default_rng(1).permutation(len(X))
    labels, core = dbscan(X, 0.3, 5)[order], core_points(X, 0.3, 5)[order]
    shuffled = dbscan(X[order], 0.3, 5)
    assert labels.max() > 0
    assert np.array_equal(labels == -1, shuffled == -1)
    assert np.array_equal(partition(labels[core]), partition(shuffled[core]))


def test_core_means_a_small_mth_distance():
    assert np.array_equal(core_points(X, 0.3, 5), np.sort(euclidean(X, X))[:, 4] <= 0.3)


def test_noise_never_grows():
    noise = dbscan(X, 0.3, 5) == -1
    for eps, min_points in [(0.4, 5), (0.3, 4)]:
        assert noise[dbscan(X, eps, min_points) == -1].all()


def test_shared_border_row():
    line = np.array([[-4.0], [-4], [-2], [0], [2], [4], [4]])
    assert np.flatnonzero(core_points(line, 2, 4)).tolist() == [2, 4]
    assert set(dbscan(line, 2, 4)) == {0, 1}
    core = core_points(X, 0.3, 3)
    assert (euclidean(X[~core], X[core]) <= 0.3).sum(axis=1).max() == 1
