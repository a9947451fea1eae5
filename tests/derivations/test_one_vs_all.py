import numpy as np

from checks.shared.learners import fit_line
from solutions.classification.one_vs_all import binary_labels, fit_one_vs_all, predict_classes

rng = np.random.default_rng(0)
X, y = rng.standard_normal((12, 3)), np.arange(12) % 4


def test_separate_fits_minimise_the_joint_objective():
    W = fit_one_vs_all(fit_line, X, y, 4)(np.eye(3)).T
    assert np.allclose((X @ W.T - binary_labels(y, 4)).T @ X + W, 0)


def test_regions_are_convex():
    score, (a, b) = fit_one_vs_all(fit_line, X, y, 4), rng.standard_normal((2, 200, 3))
    at_a, at_b, between = (predict_classes(score(rows)) for rows in (a, b, (a + b) / 2))
    agree = at_a == at_b
    assert agree.any() and (between == at_a)[agree].all()


def test_a_linear_rule_separates_the_masked_class():
    rows, W = np.array([[-1, 1], [0, 1], [1, 1]]), np.array([[-1, -0.5], [0, 0], [1, -0.5]])
    assert predict_classes(rows @ W.T).tolist() == [0, 1, 2]
