from math import comb

import numpy as np
import sympy as sp
from scipy.special import factorial

from solutions.regression.kernels import fit_kernel_ridge, rbf_kernel

from .algebra import matrix, same


def test_primal_equals_dual():
    rng = np.random.default_rng(0)
    for n, k in [(7, 3), (3, 7)]:
        Z, y = rng.standard_normal((n, k)), rng.standard_normal(n)
        w = np.linalg.solve(Z.T @ Z + 0.7 * np.eye(k), Z.T @ y)
        u = fit_kernel_ridge(Z @ Z.T, y, 0.7)
        assert np.allclose(w, Z.T @ u)
        assert np.allclose(0.7 * u, y - Z @ w)


def test_quadratic_features():
    def z(a):
        root = sp.sqrt(2)
        return sp.Matrix([1, root * a[0], root * a[1], a[0] ** 2, a[1] ** 2, root * a[0] * a[1]])

    a, b = matrix("a", 2), matrix("b", 2)
    assert same(z(a).dot(z(b)), (1 + a.dot(b)) ** 2)


def test_number_of_features():
    a, b = matrix("a", 3), matrix("b", 3)
    assert len(sp.expand((1 + a.dot(b)) ** 4).args) == comb(3 + 4, 4)
    assert round(comb(10 + 20, 20) / 1e6) == 30


def test_series_of_rbf_features():
    a, p, sigma = np.array([[-1.0], [0.3], [2.0]]), np.arange(60), 0.8
    Z = np.exp(-(a**2) / (2 * sigma**2)) * (a / sigma) ** p / np.sqrt(factorial(p))
    assert np.allclose(Z @ Z.T, rbf_kernel(a, a, sigma))


def test_a_positive_semidefinite_matrix_has_features():
    X = np.random.default_rng(0).standard_normal((5, 2))
    K = rbf_kernel(X, X, 1.0)
    values, Q = np.linalg.eigh(K)
    Z = Q * np.sqrt(values)
    assert np.allclose(Z @ Z.T, K)
