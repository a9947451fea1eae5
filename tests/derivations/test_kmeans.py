import numpy as np

from solutions.clustering.kmeans import assign, kmeans, update

from .algebra import matrix, same, squared_norm


def test_mean_is_the_best_centre():
    points, w = [matrix(name, 2) for name in "abc"], matrix("w", 2)
    mean = (points[0] + points[1] + points[2]) / 3
    spread = sum(squared_norm(x - mean) for x in points)
    assert same(sum(squared_norm(x - w) for x in points), spread + 3 * squared_norm(mean - w))


def test_each_half_step_descends():
    X = np.random.default_rng(0).standard_normal((60, 2))
    centers, labels, inertias = X[:4], np.zeros(60, dtype=int), []
    for _ in range(20):
        labels = assign(X, centers)
        inertias.append(np.sum((X - centers[labels]) ** 2))
        centers = update(X, labels, centers)
        inertias.append(np.sum((X - centers[labels]) ** 2))
    assert np.all(np.diff(inertias) <= 1e-12)


def test_rectangle_has_two_fixed_points():
    X = np.array([[0.0, 0], [0, 1], [4, 0], [4, 1]])
    for start, inertia in [([[0, 0.5], [4, 0.5]], 1), ([[2.0, 0], [2, 1]], 16)]:
        centers, labels = kmeans(X, np.array(start), 10)
        assert np.array_equal(centers, start)
        assert np.sum((X - centers[labels]) ** 2) == inertia
