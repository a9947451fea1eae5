from itertools import product
from math import factorial

import numpy as np
import pytest

from checks.clustering.test_kmeans_plus_plus import is_implausible
from solutions.clustering.kmeans import kmeans
from solutions.clustering.kmeans_plus_plus import seeding_probabilities


def inertia(X, centers):
    return ((X[:, None] - centers) ** 2).sum(axis=2).min(axis=1).sum()


def test_uniform_rows_seldom_visit_every_clump():
    assert sum(len(set(clumps)) == 5 for clumps in product(range(5), repeat=5)) == factorial(5)
    assert round(100 * factorial(5) / 5**5, 1) == 3.8
    assert round(100 * factorial(10) / 10**10, 3) == 0.036


def test_random_row_costs_twice_the_mean():
    X = np.random.default_rng(0).standard_normal((9, 3))
    assert np.mean([inertia(X, row) for row in X]) == pytest.approx(2 * inertia(X, X.mean(axis=0)))


def test_rectangle_goes_wrong_once_in_34_and_meets_the_bound():
    X = np.array([[0.0, 0], [0, 1], [4, 0], [4, 1]])
    bad = expected = 0
    for first, second in product(range(4), repeat=2):
        chance = seeding_probabilities(X, X[[first]])[second] / 4
        expected += chance * inertia(X, X[[first, second]])
        bad += chance * (inertia(X, kmeans(X, X[[first, second]], 20)[0]) == 16)
    assert bad == pytest.approx(1 / 34)
    assert expected <= 8 * (np.log(2) + 2)


def test_stray_row_is_seldom_chosen():
    X = np.array([[30.0], *[[10.0]] * 1000])
    assert seeding_probabilities(X, np.zeros((1, 1)))[0] < 0.01


def test_false_alarm_rate_of_one_count():
    from scipy.stats import binom

    every_count = np.arange(300)[:, None] < np.arange(301)
    for chance in (0.01, 0.25, 0.8):
        rejected = is_implausible(every_count, np.full((300, 1), chance))
        assert 0 < binom.pmf(np.arange(301), 300, chance)[rejected].sum() < 1.2e-12
