import numpy as np
import sympy as sp
from scipy.stats import multinomial
from sympy.stats import Normal, density

from solutions.supervised.naive_bayes import bernoulli_log_posterior, multinomial_log_posterior

from .algebra import matrix, same

x, mu = sp.symbols("x mu", real=True)
sigma, t = sp.symbols("sigma t", positive=True)


def log_density(x, mu, sigma):
    return -((x - mu) ** 2) / (2 * sigma**2) - sp.log(2 * sp.pi * sigma**2) / 2


def test_products_underflow():
    assert round(2000 * np.log10(0.5)) == -602
    assert float("1e-324") == 0 < float("1e-323")


def test_shift_cancels():
    s = matrix("s", 3)
    shifted = sp.exp(s[0] - x) / sum(sp.exp(score - x) for score in s)
    assert same(shifted, sp.exp(s[0]) / sum(map(sp.exp, s)))


def test_observed_share_is_most_likely():
    theta, ones, n = sp.symbols("theta ones n", positive=True)
    slope = (ones * sp.log(theta) + (n - ones) * sp.log(1 - theta)).diff(theta)
    assert same(slope, ones / theta - (n - ones) / (1 - theta))
    assert sp.solve(slope, theta) == [ones / n]


def test_heavy_smoothing_leaves_the_prior():
    X, y = np.eye(4), np.array([0, 1, 1, 1])
    assert np.allclose(np.exp(bernoulli_log_posterior(X, y, X, 1e9)), [0.25, 0.75])


def test_log_density_and_its_unit():
    assert same(sp.exp(log_density(x, mu, sigma)), density(Normal("N", mu, sigma))(x))
    change = log_density(t * x, t * mu, t * sigma) - log_density(x, mu, sigma)
    assert same(change, -sp.log(t))


def test_population_variance_is_most_likely():
    values = np.array([1, 2, 6])
    total = sum(log_density(int(value), mu, sigma) for value in values)
    best = {mu: 3, sigma: sp.sqrt(sp.nsimplify(values.var()))}
    assert all(same(total.diff(parameter).subs(best), 0) for parameter in best)


def test_multinomial_coefficient_cancels():
    X, y = np.array([[3.0, 0, 1], [1, 1, 0], [0, 2, 2]]), np.array([0, 0, 1])
    thetas, row = np.array([[5, 2, 2], [1, 3, 3]]) / [[9], [7]], np.array([2.0, 1, 1])
    joint = np.array([2, 1]) * [multinomial.pmf(row, 4, theta) for theta in thetas]
    assert np.allclose(np.exp(multinomial_log_posterior(X, y, row[None], 1)), joint / joint.sum())
