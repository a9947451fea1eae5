import numpy as np

from checks.shared import datasets
from checks.shared.linear import regression_data, with_extra_column, with_weights
from mlkata.kit import (
    Floats,
    Number,
    Parts,
    expect,
    expect_at_most,
    expect_close,
    expect_convex,
    expect_gradient,
    learner,
    oracle,
)


def problems(draw):
    return {**regression_data(draw), "lam": draw.positive()}


def points(draw):
    return with_weights(draw, problems(draw))


def unpenalised_points(draw):
    return {**points(draw), "lam": 0.0}


def wide_problems(draw):
    return {**regression_data(draw, rows=(1, 4), columns=(5, 12)), "lam": draw.positive()}


def degenerate_problems(draw):
    problem = problems(draw)
    return {**problem, "X": with_extra_column(draw, problem["X"], "ones", "copy", "zeros")}


def rescaled_problems(draw):
    problem = problems(draw)
    units = draw.rng.choice([0.01, 1, 30], problem["X"].shape[1])
    return {**problem, "X": problem["X"] * units, "y": problem["y"] * draw.choice(1000, 0.001)}


def definition(w, X, y, lam):
    return (np.linalg.norm(X @ w - y) ** 2 + lam * np.linalg.norm(w) ** 2) / 2


def by_svd(X, y, lam):
    """The minimiser by a route that never forms the normal equations."""
    U, s, Vt = np.linalg.svd(X, full_matrices=False)
    return Vt.T @ (s / (s**2 + lam) * (U.T @ y))


@oracle
def sklearn_ridge(X, y, lam):
    from sklearn.linear_model import Ridge

    return Ridge(alpha=lam, solver="cholesky", fit_intercept=False).fit(X, y).coef_


@learner(inputs=points)
def ridge_objective(w, X, y, lam):
    return Parts(value=Number(), gradient=Floats(*w.shape))


@learner(inputs=problems)
def fit_ridge(X, y, lam):
    return Floats(X.shape[1])


def expect_ridge_weights(X, y, lam, solver=by_svd):
    w = solver(X, y, lam)
    scale = max(np.abs(w).max(), 1e-3 * np.abs(y).max(), 1e-9)
    expect_close(fit_ridge(X, y, lam), w, "your weights", "the minimiser", scale=scale)


@ridge_objective.claim("objective")
def test_value_matches_definition(w, X, y, lam):
    """The value is half the squared error plus lam/2 times the squared norm."""
    expect_close(ridge_objective(w, X, y, lam)[0], definition(w, X, y, lam), "your value")


@ridge_objective.claim("gradient")
def test_gradient_is_derivative(w, X, y, lam):
    """The gradient is the derivative of the value."""
    expect_gradient(lambda w: ridge_objective(w, X, y, lam), w)


@ridge_objective.claim("one-minimiser", examples=10)
def test_objective_is_convex(w, v, X, y, lam):
    """The objective is convex."""
    expect_convex(lambda w: ridge_objective(w, X, y, lam)[0], w, v)


@ridge_objective.claim("gradient-descent")
def test_descent_reaches_closed_form():
    """Gradient descent on real data reaches scikit-learn's weights."""
    (X, y), lam = datasets.regression(), 50.0
    step = 2 / (np.linalg.norm(X, 2) ** 2 + 2 * lam)
    w = np.zeros(X.shape[1])
    for _ in range(60):
        w = w - step * ridge_objective(w, X, y, lam)[1]
    expect_close(w, sklearn_ridge(X, y, lam), "after 60 steps", "scikit-learn's weights")


@ridge_objective.claim("objective", inputs=unpenalised_points, examples=5, edge=True)
def test_no_penalty_is_least_squares(w, X, y, lam):
    """With lam = 0 it is the least-squares objective."""
    value, gradient = ridge_objective(w, X, y, lam)
    expect_close(value, definition(w, X, y, 0), "your value")
    expect_close(gradient, X.T @ (X @ w - y), "your gradient")


@fit_ridge.claim("closed-form")
def test_weights_minimise_objective(X, y, lam):
    """The weights are those at which the gradient is zero."""
    expect_ridge_weights(X, y, lam)


@fit_ridge.claim("one-minimiser", inputs=wide_problems, examples=10)
def test_unique_with_more_columns_than_rows(X, y, lam):
    """With more columns than rows there is still exactly one answer."""
    expect_ridge_weights(X, y, lam)


@fit_ridge.claim("shrinkage", examples=10)
def test_norm_shrinks(X, y, lam):
    """A larger lam never gives a larger norm."""
    before, after = fit_ridge(X, y, lam), fit_ridge(X, y, 2 * lam)
    expect_at_most(
        "The weights grew with the penalty.",
        norm_at_twice_lam=np.linalg.norm(after),
        norm_at_lam=np.linalg.norm(before),
    )


@fit_ridge.claim("shrinkage")
def test_weights_are_not_sparse():
    """Even a strong penalty sets no weight of real data to zero."""
    w = fit_ridge(*datasets.regression(), 100.0)
    expect(w != 0, "Ridge shrinks weights, but it does not remove them.", your_weights=w)


@fit_ridge.claim("in-scikit-learn")
def test_matches_sklearn_on_real_data():
    """On real data the weights are scikit-learn's."""
    X, y = datasets.load("diabetes", rows=200, standardise=False)
    for lam in (0.01, 0.5, 20.0):
        expect_ridge_weights(X, y, lam, sklearn_ridge)


@fit_ridge.claim("one-minimiser", inputs=degenerate_problems, examples=15, edge=True)
def test_constant_and_repeated_columns(X, y, lam):
    """Constant and repeated columns are penalised like any other."""
    expect_ridge_weights(X, y, lam)


@fit_ridge.claim("closed-form", inputs=rescaled_problems, examples=10, edge=True)
def test_any_units(X, y, lam):
    """It is as accurate when the columns and targets come in very different units."""
    expect_ridge_weights(X, y, lam)
