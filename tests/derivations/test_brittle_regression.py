import numpy as np
import sympy as sp

from solutions.regression.brittle_regression import fit_linf, fit_smooth_linf

from .algebra import gradient, matrix, same


def test_gradient_is_difference_of_shares():
    X, y, w, beta = matrix("x", 2, 2), matrix("y", 2), matrix("w", 2), sp.Symbol("beta")
    up, down = ((sign * beta * (X * w - y)).applyfunc(sp.exp) for sign in (1, -1))
    S = sum(up + down)
    assert same(gradient(sp.log(S) / beta, w) * S, X.T * (up - down))


def test_curvature_is_a_variance():
    z, v, a = matrix("z", 2), matrix("v", 2), sp.Symbol("a")
    terms = (z + a * v).applyfunc(sp.exp)
    shares = terms / sum(terms)
    mean, mean_square = shares.dot(v), shares.dot(v.multiply_elementwise(v))
    assert same(shares[0].diff(a), shares[0] * (v[0] - mean))
    assert same(sp.log(sum(terms)).diff(a, 2), mean_square - mean**2)


def test_limits_of_a_float():
    with np.errstate(over="ignore"):
        assert np.exp(709) < np.exp(710) == np.inf
    assert np.exp(-746) == 0


def test_price_of_smoothing():
    rng = np.random.default_rng(0)
    X, y = rng.standard_normal((20, 3)), rng.standard_normal(20)
    best = np.abs(X @ fit_linf(X, y) - y).max()
    for beta in (0.5, 5, 50):
        assert best < np.abs(X @ fit_smooth_linf(X, y, beta) - y).max() < best + np.log(40) / beta
