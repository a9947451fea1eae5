from functools import reduce

import numpy as np

from checks.shared import datasets
from checks.shared.bumps import bumps, expect_bumps_at_extremes, sklearn_bumps
from checks.shared.linear import regression_data
from mlkata.kit import Floats, expect, expect_close, learner, oracle

from .test_ridge import by_svd


def linear(A, B):
    return A @ B.T


def quadratic(A, B):
    return (1 + A @ B.T) ** 2


def gaussian(A, B):
    return np.exp(-((A[:, None] - B) ** 2).sum(axis=2) / 18)  # sigma = 3.


def all_products(A, degree):
    """Every ordered product of `degree` entries of (1, a): the features behind the kernel."""
    return np.array([reduce(np.kron, [np.append(1, a)] * degree) for a in A])


@oracle
def sklearn_polynomial(A, B, degree):
    from sklearn.metrics.pairwise import polynomial_kernel

    return polynomial_kernel(A, B, degree=degree, gamma=1, coef0=1)


@oracle
def sklearn_weights_and_predictions(X, y, X_new, lam):
    from sklearn.kernel_ridge import KernelRidge

    model = KernelRidge(alpha=lam, kernel="rbf", gamma=1 / 18).fit(X, y)
    return model.dual_coef_, model.predict(X_new)


def pairs(draw):
    n, m, d = draw.size(1, 6), draw.size(1, 6), draw.size(1, 4)
    # Mixing up the two sets of rows only raises an error, unless they are equally many.
    return {"A": draw.array(n, d), "B": draw.array(draw.choice(m, n), d)}


def polynomial_pairs(draw):
    return {**pairs(draw), "degree": draw.choice(2, 3, 1, 4)}


def rbf_pairs(draw):
    return {**pairs(draw), "sigma": draw.positive(0.5, 5)}


def problems(draw):
    data = regression_data(draw, rows=(1, 8), columns=(1, 3))
    X, kernel = data["X"], draw.choice(linear, quadratic, gaussian)
    return {"K": kernel(X, X), "y": data["y"], "lam": draw.positive()}


def problems_with_features(draw):
    data = regression_data(draw)
    Z = data["X"]
    return {"K": Z @ Z.T, "y": data["y"], "lam": draw.positive(), "Z": Z}


def models(draw):
    X, X_new = pairs(draw).values()
    kernel = draw.choice(linear, quadratic, gaussian)
    return {"kernel": kernel, "X": X, "u": draw.array(len(X)), "X_new": X_new}


def inner_products(Z):
    """What a feature map determines, whatever the order and number of its columns."""
    return Z @ Z.T


def by_eigenvectors(K, y, lam):
    values, vectors = np.linalg.eigh(K)
    return vectors @ (vectors.T @ y / (values + lam))


@learner(inputs=polynomial_pairs)
def polynomial_kernel(A, B, degree):
    return Floats(len(A), len(B))


@learner(inputs=pairs, examples=20, canonical=inner_products)
def quadratic_features(A):
    return Floats(len(A), None)


@learner(inputs=rbf_pairs)
def rbf_kernel(A, B, sigma):
    return Floats(len(A), len(B))


@learner(inputs=problems)
def fit_kernel_ridge(K, y, lam):
    return Floats(len(y))


@learner(inputs=models, examples=20)
def predict_kernel_ridge(kernel, X, u, X_new):
    return Floats(len(X_new))


def expect_kernel_matrix(K):
    expect_close(K, K.T, "your matrix", "its transpose")
    lowest = np.linalg.eigvalsh(K)[0]
    # An eigenvalue of 0 comes out on either side of it.
    slack = 1e-6 * len(K) * np.abs(K).max()
    expect(lowest >= -slack, "The matrix has a negative eigenvalue.", your_lowest=lowest)


def expect_dual_weights(K, y, lam):
    u = by_eigenvectors(K, y, lam)
    expect_close(fit_kernel_ridge(K, y, lam), u, "your weights", scale=np.abs(u).max() + 1e-15)


@polynomial_kernel.claim("the-polynomial-kernel")
def test_is_inner_product_of_features(A, B, degree):
    """It equals the inner products of an explicit map to all products of up to degree entries."""
    expected = all_products(A, degree) @ all_products(B, degree).T
    expect_close(polynomial_kernel(A, B, degree), expected)


@polynomial_kernel.claim("what-makes-a-kernel", examples=10)
def test_polynomial_is_symmetric_and_psd(A, degree):
    """Between a set of rows and itself it is symmetric and positive semidefinite."""
    expect_kernel_matrix(polynomial_kernel(A, A, degree))


@polynomial_kernel.claim("in-scikit-learn")
def test_polynomial_matches_sklearn():
    """On real data it is scikit-learn's kernel, even for a degree with millions of features."""
    X, _ = datasets.regression(rows=40)
    for degree in (3, 20):
        K = sklearn_polynomial(X[:25], X[25:], degree)
        result = polynomial_kernel(X[:25], X[25:], degree)
        expect_close(result, K, versus="scikit-learn's", scale=np.maximum(np.abs(K), 1))


@quadratic_features.claim("the-polynomial-kernel")
def test_features_give_the_kernel(A):
    """The inner products of the features are the polynomial kernel of degree 2."""
    expect_close(inner_products(quadratic_features(A)), quadratic(A, A), "your Z @ Z.T")


@quadratic_features.claim("the-polynomial-kernel")
def test_same_map_for_new_rows(A, B):
    """A row's features do not depend on the other rows, so two calls give matching columns."""
    first, second = quadratic_features(A), quadratic_features(B)
    summary = "The number of columns should depend only on d."
    expect(first.shape[1] == second.shape[1], summary, your_shapes=[first.shape, second.shape])
    expect_close(first @ second.T, quadratic(A, B), "inner products of your two results")


@quadratic_features.claim("the-kernel-trick")
def test_ridge_on_features_is_kernel_ridge():
    """On real data, ridge regression on the features predicts as kernel ridge regression does."""
    X, y = datasets.regression(rows=40)
    Z, K = quadratic_features(X), sklearn_polynomial(X, X, 2)
    dual = K[30:, :30] @ by_eigenvectors(K[:30, :30], y[:30], 5.0)
    expect_close(
        Z[30:] @ by_svd(Z[:30], y[:30], 5.0), dual, "from your features", "from the kernel"
    )


@rbf_kernel.claim("the-rbf-kernel")
def test_matches_definition(A, B, sigma):
    """Entry [i, j] falls off with the squared distance between A[i] and B[j]."""
    expect_close(rbf_kernel(A, B, sigma), bumps(A, B, sigma))


@rbf_kernel.claim("what-makes-a-kernel", examples=10)
def test_rbf_is_symmetric_and_psd(A, sigma):
    """On one set of rows it is symmetric and positive semidefinite, with ones on the diagonal."""
    K = rbf_kernel(A, A, sigma)
    expect_kernel_matrix(K)
    expect_close(np.diag(K), 1, "your diagonal")


@rbf_kernel.claim("in-scikit-learn")
def test_rbf_matches_sklearn():
    """On real data it is scikit-learn's kernel, for a narrow width and a wide one."""
    X, _ = datasets.regression(rows=40)
    for sigma in (0.8, 30.0):
        expected = sklearn_bumps(X[:20], X[20:], sigma)
        expect_close(rbf_kernel(X[:20], X[20:], sigma), expected, versus="scikit-learn's")


@rbf_kernel.claim("the-rbf-kernel", examples=3, edge=True)
def test_extreme_inputs(A, B, sigma):
    """It is right in any units, far from the origin, for distant rows and for equal ones."""
    expect_bumps_at_extremes(rbf_kernel, A, B, sigma)


@fit_kernel_ridge.claim("the-kernel-trick")
def test_solves_dual_equations(K, y, lam):
    """The weights solve (K + lam * I) u = y, even when K is singular."""
    expect_dual_weights(K, y, lam)


@fit_kernel_ridge.claim("the-kernel-trick", inputs=problems_with_features, examples=15)
def test_primal_equals_dual(K, y, lam, Z):
    """If K = Z @ Z.T, then Z.T @ u holds the weights of ridge regression on Z."""
    u = fit_kernel_ridge(K, y, lam)
    scale = 1 + np.abs(Z).sum() * np.abs(y).max() / lam
    expect_close(Z.T @ u, by_svd(Z, y, lam), "your Z.T @ u", "ridge weights", scale=scale)


@fit_kernel_ridge.claim("in-scikit-learn")
def test_weights_match_sklearn():
    """On real data the weights are scikit-learn's."""
    X, y = datasets.regression(rows=90)
    u, _ = sklearn_weights_and_predictions(X[:70], y[:70], X[70:], 0.01)
    K = gaussian(X[:70], X[:70])
    expect_close(fit_kernel_ridge(K, y[:70], 0.01), u, "your weights", "scikit-learn's")


@fit_kernel_ridge.claim("the-kernel-trick", examples=5, edge=True)
def test_any_units(K, y, lam):
    """It is as accurate for tiny and for huge targets, and when K is all zeros."""
    for unit in (1e-6, 1e6):
        expect_dual_weights(K, unit * y, lam)
    expect_dual_weights(np.zeros_like(K), y, lam)


@predict_kernel_ridge.claim("predicting")
def test_weighted_sum_of_kernel_values(kernel, X, u, X_new):
    """Each prediction is the sum over the training rows of u[i] times the kernel."""
    expected = np.array([u @ kernel(X, row[None])[:, 0] for row in X_new])
    expect_close(predict_kernel_ridge(kernel, X, u, X_new), expected, "your predictions")


@predict_kernel_ridge.claim("in-scikit-learn")
def test_predictions_match_sklearn():
    """On real data the predictions are scikit-learn's."""
    X, y = datasets.regression(rows=90)
    u, expected = sklearn_weights_and_predictions(X[:70], y[:70], X[70:], 0.01)
    predictions = predict_kernel_ridge(gaussian, X[:70], u, X[70:])
    expect_close(predictions, expected, "your predictions", "scikit-learn's")
