import numpy as np
import pytest
import sympy as sp

from solutions.optimization.gradient_check import directional_derivative, gradient_error

from .algebra import same

h = sp.Symbol("h", positive=True)


def test_leading_error_terms():
    derivatives = sp.symbols("g0:5")

    def g(t):
        return sum(value * t**k / sp.factorial(k) for k, value in enumerate(derivatives))

    assert same((g(h) - g(-h)) / (2 * h), derivatives[1] + h**2 * derivatives[3] / 6)
    assert same(sp.expand((g(h) - g(0)) / h).coeff(h, 1), derivatives[2] / 2)


def test_best_step():
    third, rounding = sp.symbols("third rounding", positive=True)
    total = h**2 * third / 6 + rounding / h
    assert same(total.diff(h).subs(h, sp.cbrt(3 * rounding / third)), 0)
    slope = directional_derivative(lambda w: np.exp(w[0]), np.zeros(1), np.ones(1), 1e-5)
    assert 1e-12 < abs(slope - 1) < 1e-10


@pytest.mark.parametrize(
    ("factor", "error"), [(1, 0), (2, 1 / 3), (0.5, 1 / 3), (9, 0.8), (1 / 9, 0.8), (-1, 1)]
)
def test_table_of_errors(factor, error):
    found = gradient_error(lambda w: (np.sin(w).sum(), factor * np.cos(w)), np.arange(3.0), 1e-5)
    assert found == pytest.approx(error, abs=1e-7)
