"""The usual Gradescope autograder: one process for a submission, one fixed input for a function."""

import sys
import unittest
from importlib import import_module

import numpy as np
from gradescope_utils.autograder_utils.decorators import weight
from gradescope_utils.autograder_utils.json_test_runner import JSONTestRunner
from numpy.testing import assert_allclose
from scipy.special import expit
from sklearn.cluster import KMeans
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.metrics import log_loss, pairwise_distances_argmin

rng = np.random.default_rng(0)
X, w, y = rng.standard_normal((20, 3)), rng.standard_normal(3), rng.choice([-1.0, 1.0], 20)


class Homework(unittest.TestCase):
    @weight(2)
    def test_sigmoid(self):
        assert_allclose(import_module("logistic").sigmoid(w), expit(w))

    @weight(2)
    def test_log_loss(self):
        labels, p = (y + 1) / 2, expit(X @ w)
        assert_allclose(import_module("logistic").log_loss(labels, p), log_loss(labels, p))

    @weight(4)
    def test_logistic_objective(self):
        value, _ = import_module("logistic").logistic_objective(w, X, y, 2.0)
        assert_allclose(value, np.logaddexp(0, -y * (X @ w)).sum() + w @ w)

    @weight(4)
    def test_fit_logistic(self):
        expected = LogisticRegression(fit_intercept=False).fit(X, y).coef_[0]
        assert_allclose(import_module("logistic").fit_logistic(X, y, 1.0), expected, atol=0.01)

    @weight(2)
    def test_ridge_objective(self):
        value, _ = import_module("ridge").ridge_objective(w, X, y, 2.0)
        assert_allclose(value, np.sum((X @ w - y) ** 2) / 2 + w @ w)

    @weight(2)
    def test_fit_ridge(self):
        expected = Ridge(alpha=2, fit_intercept=False).fit(X, y).coef_
        assert_allclose(import_module("ridge").fit_ridge(X, y, 2.0), expected)

    @weight(2)
    def test_assign(self):
        assert_allclose(
            import_module("kmeans").assign(X, X[:3]), pairwise_distances_argmin(X, X[:3])
        )

    @weight(2)
    def test_update(self):
        centers = import_module("kmeans").update(X, np.arange(20) % 2, X[:2])
        assert_allclose(centers, [X[::2].mean(axis=0), X[1::2].mean(axis=0)])

    @weight(4)
    def test_kmeans(self):
        expected = KMeans(3, init=X[:3], n_init=1, tol=0).fit(X).cluster_centers_
        assert_allclose(import_module("kmeans").kmeans(X, X[:3], 100)[0], expected)


sys.path.insert(0, sys.argv[1])
JSONTestRunner().run(unittest.defaultTestLoader.loadTestsFromTestCase(Homework))
