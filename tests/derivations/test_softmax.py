import numpy as np
import sympy as sp
from sklearn.linear_model import LogisticRegression

from solutions.classification.logistic import fit_logistic
from solutions.classification.softmax import fit_softmax, softmax, softmax_objective

from .algebra import gradient, matrix, same

rng = np.random.default_rng(0)
X, lam = rng.standard_normal((12, 3)), 0.6


def test_derivatives_in_the_scores():
    z = matrix("z", 3)
    total = sum(z.applyfunc(sp.exp))
    p, loss = z.applyfunc(sp.exp) / total, sp.log(total) - z[1]
    assert same(gradient(loss, z), p - sp.Matrix([0, 1, 0]))
    assert same(p.jacobian(z), sp.diag(*p) - p * p.T)


def test_curvature_is_between_zero_and_a_half():
    for p in softmax(3 * rng.standard_normal((100, 4))):
        curvatures = np.linalg.eigvalsh(np.diag(p) - np.outer(p, p))
        assert curvatures[0] > -1e-12 and curvatures[-1] <= 0.5


def test_step_always_makes_progress():
    y, L = np.arange(12) % 4, np.linalg.norm(X, 2) ** 2 / 2 + lam
    for W in rng.standard_normal((30, 4, 3)):
        value, g = softmax_objective(W, X, y, lam)
        assert softmax_objective(W - g / L, X, y, lam)[0] <= value - np.sum(g**2) / (2 * L)


def test_two_classes_halve_lam():
    y = np.arange(12) % 2
    w = fit_logistic(X, 2.0 * y - 1, lam / 2)
    assert np.allclose(fit_softmax(X, y, 2, lam), [-w / 2, w / 2], atol=1e-3)


def test_sklearn_needs_twice_the_c_for_two_classes():
    y = np.arange(12) % 2
    W = fit_softmax(X, y, 2, lam)
    model = LogisticRegression(C=2 / lam, fit_intercept=False, tol=1e-10).fit(X, y)
    assert np.allclose(model.coef_, [W[1] - W[0]], atol=1e-3)
