"""Linear and kernel models."""

from typing import Any

import numpy as np
from sklearn import kernel_ridge, linear_model, preprocessing, svm

from bench.races.race import Race, solution


def races(X: Any, y: Any, labels: Any) -> dict[str, Race]:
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

    def huber(tol: float) -> Any:
        return linear_model.HuberRegressor(alpha=0, tol=tol, max_iter=1000, **plain).fit(X, y)

    def one_epoch() -> Any:
        def gradient(w: Any, batch: Any) -> Any:
            return sgd.minibatch_gradient(w, X, y, 0.0, batch)

        steps, rng = np.full(n, 0.001 / n), np.random.default_rng(0)
        return sgd.sgd(gradient, np.zeros(X.shape[1]), n, 1, steps, rng)

    sgd, polynomial = solution("sgd"), solution("polynomial_basis")
    # scikit-learn fits Huber's threshold too. Given that threshold, the weights are the same.
    delta = 1.35 * huber(1e-8).scale_
    found = {
        "least squares": Race(
            lambda: squares.fit_least_squares(X, y),
            lambda _: linear_model.LinearRegression(**plain).fit(X, y),
        ),
        "polynomial of degree 6": Race(
            lambda: polynomial.fit_polynomial(X[:, 0], y, 6),
            lambda _: linear_model.LinearRegression(**plain).fit(
                preprocessing.PolynomialFeatures(6).fit_transform(X[:, :1]), y
            ),
        ),
        "Huber regression": Race(
            lambda: robust.fit_huber(X, y, delta),
            lambda tol: huber(tol).coef_,
            lambda w: robust.huber_objective(w, X, y, delta)[0],
        ),
        "SGD, one epoch of single rows": Race(
            one_epoch,
            lambda _: linear_model.SGDRegressor(
                penalty=None, learning_rate="constant", eta0=0.001, **plain
            ).partial_fit(X, y),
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
