"""The defaults that docs/reference/scikit-learn.md lists."""

import numpy as np
import pytest
from sklearn import cluster, decomposition, linear_model, model_selection, naive_bayes, svm
from sklearn.metrics import pairwise


@pytest.mark.parametrize(
    ("estimator", "defaults"),
    [
        (naive_bayes.GaussianNB, {"var_smoothing": 1e-9}),
        (model_selection.KFold, {"shuffle": False}),
        (cluster.KMeans, {"init": "k-means++", "tol": 1e-4}),
        (linear_model.LinearRegression, {"tol": 1e-6, "fit_intercept": True}),
        (linear_model.Ridge, {"alpha": 1, "fit_intercept": True}),
        (linear_model.Lasso, {"alpha": 1, "tol": 1e-4, "fit_intercept": True}),
        (linear_model.QuantileRegressor, {"alpha": 1, "fit_intercept": True}),
        (linear_model.LogisticRegression, {"fit_intercept": True}),
        (svm.LinearSVC, {"loss": "squared_hinge", "multi_class": "ovr", "fit_intercept": True}),
        (decomposition.PCA, {"svd_solver": "auto"}),
        (decomposition.NMF, {"solver": "cd"}),
    ],
)
def test_defaults(estimator, defaults):
    assert defaults.items() <= vars(estimator()).items()


def test_logistic_regression_is_penalised_with_c_of_one():
    X = np.random.default_rng(0).standard_normal((30, 2))
    y = np.sign(X[:, 0])
    w = linear_model.LogisticRegression(tol=1e-10, fit_intercept=False).fit(X, y).coef_[0]
    assert np.allclose(w, X.T @ (y / (1 + np.exp(y * (X @ w)))), atol=1e-5)


@pytest.mark.parametrize("kernel", [pairwise.polynomial_kernel, pairwise.rbf_kernel])
def test_gamma_is_one_over_d(kernel):
    A = np.random.default_rng(0).standard_normal((3, 4))
    assert np.allclose(kernel(A), kernel(A, gamma=1 / 4))
