import numpy as np
import sympy as sp

from solutions.regression.least_squares import add_bias, fit_least_squares

from .algebra import gradient, matrix, same, squared_norm

X, y, w, v = matrix("x", 3, 2), matrix("y", 3), matrix("w", 2), matrix("v", 2)


def f(w):
    return squared_norm(X * w - y) / 2


def test_gradient_and_expansion():
    slope = X.T * (X * w - y)
    assert same(gradient(f(w), w), slope)
    assert same(f(w + v), f(w) + v.dot(slope) + squared_norm(X * v) / 2)
    assert same(sp.hessian(f(w), w), X.T * X)


def test_residual_is_orthogonal_and_sums_to_zero():
    rng = np.random.default_rng(0)
    X, y = add_bias(rng.standard_normal((9, 3))), rng.standard_normal(9)
    residual = X @ fit_least_squares(X, y) - y
    assert np.allclose([*(X.T @ residual), residual.sum()], 0)
    assert np.isclose(np.linalg.cond(X.T @ X), np.linalg.cond(X) ** 2)
