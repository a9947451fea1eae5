import numpy as np
import sympy as sp

from solutions.foundations.norms import l0_norm, l1_norm, l2_norm, linf_norm

from .algebra import matrix, same, squared_norm


def test_worked_table():
    v = np.array([3.0, 0, -4])
    assert [norm(v) for norm in (l1_norm, l2_norm, linf_norm, l0_norm)] == [7, 5, 4, 2]


def test_square_of_a_sum():
    u, v = matrix("u", 3), matrix("v", 3)
    assert same(squared_norm(u + v), squared_norm(u) + 2 * u.dot(v) + squared_norm(v))


def test_squared_error_splits_at_the_mean():
    y, c = matrix("y", 4), sp.Symbol("c")
    mean = sum(y) / 4
    assert same(sum(t - mean for t in y), 0)
    assert same(sum((t - c) ** 2 for t in y), sum((t - mean) ** 2 for t in y) + 4 * (mean - c) ** 2)


def test_best_constants_by_search():
    y, constants = np.array([1.0, 1, 2, 4, 6, 10]), np.arange(-4, 48) / 4

    def minimisers(norm):
        losses = np.array([norm(y - c) for c in constants])
        return constants[losses <= losses.min() + 1e-12].tolist()

    assert minimisers(l2_norm) == [4]
    assert minimisers(l1_norm) == (np.arange(8, 17) / 4).tolist()
    assert minimisers(linf_norm) == [5.5]
    assert minimisers(l0_norm) == [1]


def test_triangle_inequality_and_order():
    for u, v in np.random.default_rng(0).standard_normal((50, 2, 4)):
        assert linf_norm(v) <= l2_norm(v) <= l1_norm(v)
        for norm in (l1_norm, l2_norm, linf_norm):
            assert norm(u + v) <= norm(u) + norm(v) + 1e-12
