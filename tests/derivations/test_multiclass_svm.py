import numpy as np
from sklearn.svm import LinearSVC

from solutions.classification.multiclass_svm import (
    fit_multiclass_svm,
    max_hinge_objective,
    sum_hinge_objective,
)
from solutions.classification.svm import fit_svm, svm_objective

from .algebra import matrix, same, squared_norm

rng = np.random.default_rng(0)
X, lam = rng.standard_normal((15, 2)), 3.0


def test_penalty_splits():
    a, b = matrix("a", 2), matrix("b", 2)
    assert same(squared_norm(a) + squared_norm(b), (squared_norm(b - a) + squared_norm(a + b)) / 2)


def test_two_classes_halve_lam():
    y = (X[:, 0] > 0).astype(int)
    w = fit_svm(X, 2.0 * y - 1, lam / 2)
    assert np.allclose(fit_multiclass_svm(X, y, 2, lam), [-w / 2, w / 2], atol=0.01)


def test_crammer_singer_minimises_the_max_form():
    y = np.arange(15) % 3
    model = LinearSVC(multi_class="crammer_singer", C=1 / lam, fit_intercept=False, tol=1e-9)
    W = model.fit(X, y).coef_
    nearby = [max_hinge_objective(W + V, X, y, lam)[0] for V in rng.normal(0, 0.01, (300, 3, 2))]
    assert max_hinge_objective(W, X, y, lam)[0] < min(nearby)


def test_sum_form_is_a_binary_svm():
    y, W, unit = np.arange(15) % 3, np.random.default_rng(1).standard_normal((3, 2)), np.eye(3)
    rows = [np.kron(unit[y[i]] - unit[c], X[i]) for i in range(15) for c in range(3) if c != y[i]]
    value, g = svm_objective(W.ravel(), np.array(rows), np.ones(30), lam)
    ours = sum_hinge_objective(W, X, y, lam)
    assert np.isclose(value, ours[0]) and np.allclose(g, ours[1].ravel())
