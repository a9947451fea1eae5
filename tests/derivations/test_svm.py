import numpy as np

from checks.shared import hinge
from solutions.classification.svm import svm_objective

rng = np.random.default_rng(0)
y = rng.choice([-1.0, 1.0], 20)
X, lam = rng.standard_normal((20, 3)) + y[:, None], 0.7
Z = X * y[:, None]


def dual(u):
    return u.sum() - np.sum((u @ Z) ** 2) / (2 * lam)


def test_dual_is_a_lower_bound_that_is_attained():
    minimum = svm_objective(hinge.sklearn_optimum(Z, lam), X, y, lam)[0]
    assert all(dual(u) <= minimum for u in rng.uniform(size=(50, 20)) ** 8)
    assert np.isclose(dual(hinge.dual_weights(Z, lam)), minimum, atol=1e-4)


def test_only_support_vectors_matter():
    w = hinge.optimum(Z, lam)
    support = Z[Z @ w < 1.001]
    assert len(support) < len(Z) / 2
    assert np.allclose(hinge.optimum(support, lam), w, atol=1e-4)


def test_subgradient_descent_is_a_running_average():
    w, targets = np.zeros(3), []
    for t in range(1, 20):
        targets.append((Z @ w < 1) @ Z / lam)
        w = w - svm_objective(w, X, y, lam)[1] / (lam * t)
        assert np.allclose(w, np.mean(targets, axis=0))


def test_smoothed_hinge():
    shortfall, u, width = np.linspace(-1, 1, 41), np.linspace(0, 1, 101)[:, None], 0.5
    lines = u * shortfall - width / 2 * u**2
    assert np.allclose(u[lines.argmax(axis=0), 0], np.clip(shortfall / width, 0, 1))
    below = np.maximum(shortfall, 0) - lines.max(axis=0)
    assert below.min() == 0 and np.isclose(below.max(), width / 2)
