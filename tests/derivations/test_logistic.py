import numpy as np
import sympy as sp

from solutions.classification.logistic import fit_logistic, log_loss, logistic_objective, sigmoid

from .algebra import same

z = sp.Symbol("z", real=True)
rng = np.random.default_rng(0)
X, y, lam = rng.standard_normal((9, 3)), rng.choice([-1.0, 1.0], 9), 0.6


def s(z):
    return 1 / (1 + sp.exp(-z))


def test_sigmoid_identities():
    assert same(s(z) / (1 - s(z)), sp.exp(z))
    assert same(1 - s(z), s(-z))
    assert same(s(z).diff(z), s(z) * s(-z))


def test_derivatives_of_the_loss():
    loss = sp.log(1 + sp.exp(-z))
    assert same(loss.diff(z), -s(-z))
    assert same(loss.diff(z, 2), s(z) * s(-z))


def test_codings_agree():
    w = np.array([0.3, -1.0, 2.0])
    assert np.isclose(logistic_objective(w, X, y, 0)[0], 9 * log_loss((y + 1) / 2, sigmoid(X @ w)))


def test_descent_and_stopping_bounds():
    L = np.linalg.norm(X, 2) ** 2 / 4 + lam
    minimum = logistic_objective(fit_logistic(X, y, lam), X, y, lam)[0]
    for w in np.random.default_rng(1).standard_normal((50, 3)):
        value, g = logistic_objective(w, X, y, lam)
        assert logistic_objective(w - g / L, X, y, lam)[0] <= value - g @ g / (2 * L)
        assert value - minimum <= g @ g / (2 * lam)


def test_stable_form_of_the_loss():
    m = np.linspace(-30, 30, 61)
    assert np.allclose(np.log(1 + np.exp(-m)), np.maximum(0, -m) + np.log(1 + np.exp(-np.abs(m))))
    assert round(np.log(np.finfo(float).max), 1) == 709.8
