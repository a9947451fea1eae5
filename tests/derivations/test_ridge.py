import numpy as np
import sympy as sp
from sklearn.linear_model import Ridge

from solutions.regression.ridge import fit_ridge

from .algebra import gradient, matrix, same, squared_norm

X, y, w, v, lam = (
    matrix("x", 3, 2),
    matrix("y", 3),
    matrix("w", 2),
    matrix("v", 2),
    sp.Symbol("lam"),
)
f = squared_norm(X * w - y) / 2 + lam * squared_norm(w) / 2


def test_gradient_and_curvature():
    assert same(gradient(f, w), X.T * (X * w - y) + lam * w)
    assert same((v.T * sp.hessian(f, w) * v)[0], squared_norm(X * v) + lam * squared_norm(v))


def test_shrinkage_along_singular_directions():
    rng = np.random.default_rng(0)
    for shape in [(6, 3), (3, 6)]:
        X, y = rng.standard_normal(shape), rng.standard_normal(shape[0])
        U, s, Vt = np.linalg.svd(X, full_matrices=False)
        assert np.allclose(fit_ridge(X, y, 0.7), Vt.T @ (s / (s**2 + 0.7) * (U.T @ y)))


def test_descent_contracts_at_the_stated_rate():
    X = np.random.default_rng(0).standard_normal((3, 5))
    L = np.linalg.norm(X, 2) ** 2 + 0.7
    factors = np.linalg.eigvalsh(np.eye(5) - (X.T @ X + 0.7 * np.eye(5)) / L)
    assert np.allclose([factors.min(), factors.max()], [0, 1 - 0.7 / L])


def test_a_weight_can_cross_zero():
    X, y = np.array([[1.0, 1.0], [0.0, 1.0]]), np.array([1.0, 2.0])
    assert np.allclose(fit_ridge(X, y, 1.0), [0, 1])
    assert fit_ridge(X, y, 0.5)[0] < 0 < fit_ridge(X, y, 2.0)[0]


def test_centring_gives_an_unpenalised_intercept():
    rng = np.random.default_rng(0)
    X, y = rng.normal(3, 1, (8, 2)), rng.normal(5, 1, 8)
    w, model = fit_ridge(X - X.mean(axis=0), y - y.mean(), 0.7), Ridge(0.7).fit(X, y)
    assert np.allclose([y.mean() - X.mean(axis=0) @ w, *w], [model.intercept_, *model.coef_])
