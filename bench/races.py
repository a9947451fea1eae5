"""Each reference fit, with the scikit-learn call that solves the same problem."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn import (
    cluster,
    decomposition,
    ensemble,
    kernel_ridge,
    linear_model,
    naive_bayes,
    neighbors,
    svm,
    tree,
)

from bench.timing import COURSE
from mlkata.reference import reference


@dataclass
class Race:
    ours: Callable[[], Any]
    #: Takes a tolerance, which a method with an exact answer ignores.
    theirs: Callable[[float], Any]
    #: For an iterative fit: the objective, and the share of f(0) by which either may miss.
    objective: Callable[[Any], float] | None = None
    accuracy: float = 1e-6


def solution(slug: str) -> Any:
    return reference(COURSE, COURSE.exercises[slug])


def races(n: int) -> dict[str, Race]:
    rng = np.random.default_rng(0)
    X = rng.standard_normal((n, 20)) + 0.5 * rng.standard_normal((n, 1))
    y = X[:, :5] @ rng.standard_normal(5) + rng.standard_normal(n)
    labels = np.digitize(y, np.quantile(y, [1 / 3, 2 / 3]))
    return _linear(X, y, labels) | _supervised(X, y, labels) | _unsupervised(X)


def _linear(X: Any, y: Any, labels: Any) -> dict[str, Race]:
    signs, n, plain = np.sign(y), len(y), {"fit_intercept": False}
    squares, ridge, lasso, robust, logistic, hinge, softmax, kernels = map(
        solution,
        [
            "least_squares",
            "ridge",
            "lasso",
            "robust_regression",
            "logistic",
            "svm",
            "softmax",
            "kernels",
        ],
    )

    def weights(tol: float, labels: Any) -> Any:
        return (
            linear_model.LogisticRegression(C=1, tol=tol, max_iter=1000, **plain)
            .fit(X, labels)
            .coef_
        )

    found = {
        "least squares": Race(
            lambda: squares.fit_least_squares(X, y),
            lambda _: linear_model.LinearRegression(**plain).fit(X, y),
        ),
        "ridge": Race(
            lambda: ridge.fit_ridge(X, y, 1.0), lambda _: linear_model.Ridge(1, **plain).fit(X, y)
        ),
        "lasso": Race(
            lambda: lasso.fit_lasso(X, y, n / 20),
            lambda tol: linear_model.Lasso(1 / 20, tol=tol, **plain).fit(X, y).coef_,
            lambda w: np.sum((X @ w - y) ** 2) / 2 + n / 20 * np.abs(w).sum(),
        ),
        "logistic": Race(
            lambda: logistic.fit_logistic(X, signs, 1.0),
            lambda tol: weights(tol, signs)[0],
            lambda w: logistic.logistic_objective(w, X, signs, 1.0)[0],
        ),
        "softmax": Race(
            lambda: softmax.fit_softmax(X, labels, 3, 1.0),
            lambda tol: weights(tol, labels),
            lambda W: softmax.softmax_objective(W, X, labels, 1.0)[0],
        ),
        "SVM": Race(
            lambda: hinge.fit_svm(X, signs, 10.0),
            lambda tol: (
                svm.LinearSVC(C=0.1, loss="hinge", tol=tol, max_iter=10**5, **plain)
                .fit(X, signs)
                .coef_[0]
            ),
            lambda w: np.maximum(0, 1 - signs * (X @ w)).sum() + 5 * w @ w,
            accuracy=1e-3,
        ),
    }
    if n <= 2000:  # Beyond that, scikit-learn needs minutes or both need gigabytes.
        K = kernels.rbf_kernel(X, X, 4.0)
        found["kernel ridge"] = Race(
            lambda: kernels.fit_kernel_ridge(K, y, 1.0),
            lambda _: kernel_ridge.KernelRidge(kernel="precomputed").fit(K, y),
        )
        found["L1 regression"] = Race(
            lambda: robust.fit_l1(X, y),
            lambda _: linear_model.QuantileRegressor(alpha=0, **plain).fit(X, y),
        )
    return found


def _supervised(X: Any, y: Any, labels: Any) -> dict[str, Race]:
    knn, bayes, stump, trees, adaboost, boosting = map(
        solution,
        ["knn", "naive_bayes", "decision_stump", "decision_tree", "adaboost", "gradient_boosting"],
    )
    signs, flags, queries = np.sign(y), (X > 0).astype(float), X[:1000]

    def weighted_stump(X: Any, y: Any, weights: Any) -> Any:
        return tree.DecisionTreeClassifier(max_depth=1).fit(X, y, weights).predict

    def regression_stump(X: Any, y: Any) -> Any:
        return tree.DecisionTreeRegressor(max_depth=1).fit(X, y).predict

    return {
        "KNN, 1,000 queries": Race(
            lambda: knn.knn_classify(X, labels, queries, 5),
            lambda _: neighbors.KNeighborsClassifier(5).fit(X, labels).predict(queries),
        ),
        "Gaussian naive Bayes": Race(
            lambda: bayes.gaussian_log_posterior(X, labels, X),
            lambda _: naive_bayes.GaussianNB(var_smoothing=0).fit(X, labels).predict_log_proba(X),
        ),
        "Bernoulli naive Bayes": Race(
            lambda: bayes.bernoulli_log_posterior(flags, labels, flags, 1.0),
            lambda _: naive_bayes.BernoulliNB().fit(flags, labels).predict_log_proba(flags),
        ),
        "multinomial naive Bayes": Race(
            lambda: bayes.multinomial_log_posterior(flags, labels, flags, 1.0),
            lambda _: naive_bayes.MultinomialNB().fit(flags, labels).predict_log_proba(flags),
        ),
        "stump": Race(
            lambda: stump.best_split(X, labels, np.ones(len(X)), "gini"),
            lambda _: tree.DecisionTreeClassifier(max_depth=1).fit(X, labels),
        ),
        "tree of depth 8": Race(
            lambda: trees.grow_tree(X, labels, 8),
            lambda _: tree.DecisionTreeClassifier(max_depth=8).fit(X, labels),
        ),
        "AdaBoost, on its stumps": Race(
            lambda: adaboost.fit_adaboost(weighted_stump, X, signs, 5),
            lambda _: ensemble.AdaBoostClassifier(n_estimators=5).fit(X, signs),
        ),
        "gradient boosting, on its stumps": Race(
            lambda: boosting.fit_gradient_boosting(regression_stump, X, y, "squared", 5, 0.1),
            lambda _: ensemble.GradientBoostingRegressor(n_estimators=5, max_depth=1).fit(X, y),
        ),
    }


def _unsupervised(X: Any) -> dict[str, Race]:
    kmeans, seeding, dbscan, hierarchical, outliers, pca = map(
        solution, ["kmeans", "kmeans_plus_plus", "dbscan", "hierarchical", "outliers", "pca"]
    )
    flat, rng = X[:, :3].copy(), np.random.default_rng(0)
    eps = 6 / len(X) ** (1 / 3)
    found = {
        "k-means, 20 rounds": Race(
            lambda: kmeans.kmeans(X, X[:8], 20),
            lambda _: cluster.KMeans(8, init=X[:8], n_init=1, tol=0, max_iter=20).fit(X),
        ),
        "k-means++": Race(
            lambda: seeding.kmeans_plus_plus(X, 8, rng),
            lambda _: cluster.kmeans_plusplus(X, 8, n_local_trials=1),
        ),
        "DBSCAN, 3 columns": Race(
            lambda: dbscan.dbscan(flat, eps, 5), lambda _: cluster.DBSCAN(eps).fit(flat)
        ),
        "local outlier factor, 3 columns": Race(
            lambda: outliers.local_outlier_factor(flat, 20),
            lambda _: neighbors.LocalOutlierFactor(20).fit(flat),
        ),
        "PCA": Race(
            lambda: pca.fit_pca(X, 5), lambda _: decomposition.PCA(5, svd_solver="full").fit(X)
        ),
    }
    if len(X) <= 2000:  # Both hold all n^2 distances.
        found["average linkage"] = Race(
            lambda: hierarchical.agglomerate(X, "average"),
            lambda _: cluster.AgglomerativeClustering(linkage="average").fit(X),
        )
    return found
