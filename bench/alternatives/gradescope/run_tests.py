"""The usual Gradescope autograder: one process for a submission, one fixed input for a question."""

import sys
import unittest

import numpy as np
from gradescope_utils.autograder_utils.decorators import weight
from gradescope_utils.autograder_utils.json_test_runner import JSONTestRunner
from scipy.special import expit
from sklearn.linear_model import Ridge
from sklearn.metrics import pairwise_distances_argmin

X = np.random.default_rng(0).standard_normal((20, 3))


class Homework(unittest.TestCase):
    @weight(1)
    def test_sigmoid(self):
        from logistic import sigmoid

        np.testing.assert_allclose(sigmoid(X[0]), expit(X[0]))

    @weight(2)
    def test_ridge(self):
        from ridge import fit_ridge

        expected = Ridge(alpha=2, fit_intercept=False).fit(X, X[:, 0]).coef_
        np.testing.assert_allclose(fit_ridge(X, X[:, 0], 2.0), expected)

    @weight(4)
    def test_assign(self):
        from kmeans import assign

        np.testing.assert_array_equal(assign(X, X[:3]), pairwise_distances_argmin(X, X[:3]))


sys.path.insert(0, sys.argv[1])
JSONTestRunner().run(unittest.defaultTestLoader.loadTestsFromTestCase(Homework))
