import numpy as np
import sympy as sp
from sklearn.linear_model import LinearRegression

from solutions.regression.polynomial_basis import (
    fit_polynomial,
    polynomial_basis,
    predict_polynomial,
)

from .algebra import same


def test_square_basis_is_invertible_for_distinct_points():
    a, b, c = points = sp.symbols("a b c")
    Z = sp.Matrix([[x**j for j in range(3)] for x in points])
    assert same(Z.det(), (b - a) * (c - a) * (c - b))


def test_training_error_falls_to_zero_on_noise():
    x, y = np.linspace(-1, 1, 8), np.random.default_rng(0).standard_normal(8)
    errors = [np.sum((predict_polynomial(fit_polynomial(x, y, p), x) - y) ** 2) for p in range(8)]
    assert (np.diff(errors) < 0).all() and errors[-1] < 1e-20


def test_normal_equations_square_the_condition_number():
    Z = polynomial_basis(np.linspace(0, 1, 30), 5)
    assert np.isclose(np.linalg.cond(Z.T @ Z), np.linalg.cond(Z) ** 2)


def test_scaling_the_columns_rescues_large_x():
    x = np.linspace(0, 1e4, 20)
    y, Z = 1 + (x / 1e4) ** 6, polynomial_basis(x, 6)
    assert np.allclose(Z @ fit_polynomial(x, y, 6), y)
    assert not np.allclose(Z @ np.linalg.lstsq(Z, y)[0], y, atol=0.1)


def test_sklearn_cuts_off_small_singular_values():
    x = np.linspace(0, 1, 30)
    Z = polynomial_basis(x, 10)
    singular = np.linalg.svd(Z, compute_uv=False)
    rank = LinearRegression(fit_intercept=False).fit(Z, x).rank_
    assert rank == np.sum(singular > 1e-6 * singular[0]) < 11
