import numpy as np
import sympy as sp
from scipy import integrate, stats

from .algebra import same


def test_best_variance_gives_the_logarithm():
    n, rss, v = sp.symbols("n rss v", positive=True)
    deviance = n * sp.log(2 * sp.pi * v) + rss / v
    assert sp.solve(deviance.diff(v), v) == [rss / n]
    assert same(deviance.subs(v, rss / n), n * sp.log(rss / n) + n * sp.log(2 * sp.pi) + n)


def test_each_weight_costs_log_n_in_the_evidence():
    costs = [
        -2
        * np.log(
            integrate.quad(lambda w, n: np.exp(-n * w**2 / 2) * stats.norm.pdf(w), -1, 1, (n,))[0]
        )
        for n in (100, 10_000)
    ]
    assert np.allclose(costs, np.log([100, 10_000]), atol=0.02)


def test_quoted_chances_of_keeping_a_useless_weight():
    assert stats.chi2.sf([2, np.log(100)], 1).round(3).tolist() == [0.157, 0.032]
    assert np.log(7) < 2 < np.log(8)
