from itertools import product

import numpy as np
import sympy as sp

from solutions.supervised.knn import knn_regress

from .algebra import matrix, same, squared_norm


def test_expanded_distance():
    a, b = matrix("a", 3), matrix("b", 3)
    assert same(squared_norm(a - b), squared_norm(a) - 2 * a.dot(b) + squared_norm(b))


def test_mean_is_the_best_constant():
    y, c = matrix("y", 4), sp.Symbol("c")
    mean = sum(y) / 4
    assert same(sum((t - c) ** 2 for t in y), sum((t - mean) ** 2 for t in y) + 4 * (mean - c) ** 2)


def test_noise_variance_falls_as_one_over_k():
    X = np.arange(6.0)[:, None]
    for k in (1, 3, 6):
        predictions = [
            knn_regress(X, np.array(noise), X[:1], k) for noise in product([-2, 2], repeat=6)
        ]
        assert np.isclose(np.var(predictions), 4 / k)
