from itertools import product

import numpy as np
import pytest
import sympy as sp

from solutions.ensembles.bagging import fit_bagging

SAMPLES = np.array(list(product(range(3), repeat=3)))
DATA_SETS = np.array(list(product((-1.0, 1.0), repeat=3)))


def test_share_of_rows_in_a_sample():
    n = sp.Symbol("n")
    assert sp.limit((1 - 1 / n) ** n, n, sp.oo) == sp.exp(-1)
    assert sum(0 in sample for sample in product(range(5), repeat=5)) == 5**5 - 4**5
    assert [round(1 - (1 - 1 / n) ** n, 3) for n in (5, 30, 10**6)] == [0.672, 0.638, 0.632]


@pytest.mark.parametrize(
    ("statistic", "table"),
    [(np.median, [1, 1, 0.712, 0.424]), (np.mean, [0.333, 0.556, 0.444, 0.333])],
)
def test_variance_formula_and_table(statistic, table):
    h = statistic(DATA_SETS[:, SAMPLES], axis=2)
    v, floor = h.var(), h.mean(axis=1).var()
    assert np.isclose(np.mean(h[:, :, None] * h[:, None]), floor)
    pair = (h[:, :, None] + h[:, None]) / 2
    triple = (2 * pair[..., None] + h[:, None, None]) / 3
    assert np.allclose([pair.var(), triple.var()], [floor + (v - floor) / B for B in (2, 3)])
    assert np.allclose([statistic(DATA_SETS, axis=1).var(), v, pair.var(), floor], table, atol=5e-4)


@pytest.mark.parametrize("n", [2, 3, 4])
def test_correlation_of_bootstrap_means(n):
    data, samples = (np.array(list(product(values, repeat=n))) for values in [(-1, 1), range(n)])
    h = data[:, samples].mean(axis=2)
    assert np.isclose(h.mean(axis=1).var() / h.var(), n / (2 * n - 1))


def test_error_of_mean_is_mean_error_less_spread():
    y = np.array([1.0, 5.0, -2.0])
    h = np.median(y[SAMPLES], axis=1)
    bagged = fit_bagging(lambda X, y: lambda X_new: np.median(y), y[:, None], y, SAMPLES)(y)
    assert np.isclose((bagged - 0.7) ** 2, np.mean((h - 0.7) ** 2) - h.var())
