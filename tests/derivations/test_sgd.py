import random
from itertools import combinations, permutations

import numpy as np
import pytest
import sympy as sp

from solutions.optimization.sgd import minibatch_gradient, sgd, step_sizes

from .algebra import same


@pytest.mark.parametrize("b", [1, 3, 7])
def test_mean_and_variance_by_enumeration(b):
    rng, n = np.random.default_rng(0), 7
    X, y, w = rng.standard_normal((n, 2)), rng.standard_normal(n), rng.standard_normal(2)
    terms = (X @ w - y)[:, None] * X
    found = [minibatch_gradient(w, X, y, 0.7, np.array(B)) for B in combinations(range(n), b)]
    assert np.allclose(np.mean(found, axis=0), terms.sum(axis=0) + 0.7 * w)
    assert np.allclose(np.var(found, axis=0), n**2 * terms.var(axis=0) / b * (n - b) / (n - 1))


def test_noise_floor_is_the_fixed_point():
    a, s, e = sp.symbols("a s e")
    mean_square = sum(((1 - a) * e + a * noise) ** 2 for noise in (s, -s)) / 2
    assert same(mean_square, (1 - a) ** 2 * e**2 + a**2 * s**2)
    floor = a * s**2 / (2 - a)
    assert same((1 - a) ** 2 * floor + a**2 * s**2, floor)


@pytest.mark.parametrize("a", [0.05, 0.3, 0.8])
def test_shuffled_epochs_have_a_lower_floor(a):
    y = np.array([-3.0, -1, 0, 4])
    weights = a * (1 - a) ** np.arange(4)
    added = np.mean([(weights @ order) ** 2 for order in permutations(y)])
    assert 0 < added / (1 - (1 - a) ** 8) < a * y.var() / (2 - a)


def test_steps_of_one_over_t_give_the_mean():
    y, steps = np.array([1.0, 2, 9]), step_sizes(1.0, 1.0, 12)
    w = sgd(lambda w, batch: w - y[batch], np.array([50.0]), 3, 1, steps, np.random.default_rng(0))
    assert np.allclose(w, y.mean())


def test_standard_library_shuffle_duplicates_rows():
    X = np.arange(20).reshape(10, 2)
    random.Random(0).shuffle(X)
    assert len(np.unique(X, axis=0)) < 10
