import numpy as np

from checks.shared import datasets
from checks.shared.linear import regression_data, with_extra_column, with_weights
from mlkata.kit import (
    Floats,
    Number,
    Parts,
    expect,
    expect_close,
    expect_convex,
    expect_gradient,
    generator,
    learner,
    oracle,
)


def tables(draw):
    return {"X": draw.array(draw.size(1, 7), draw.size(1, 5))}


def tables_with_constants(draw):
    return {"X": with_extra_column(draw, tables(draw)["X"], "ones", "zeros")}


def points(draw):
    return with_weights(draw, regression_data(draw))


def rescaled_points(draw):
    point, unit = points(draw), draw.choice(1e-6, 1e6)
    return {**point, "X": point["X"] * unit, "y": point["y"] * unit}


def problems(draw, spare_rows=(1, 8)):
    d = draw.size(1, 6)
    n = d + draw.size(*spare_rows)
    return {"X": draw.full_rank(n, d), "y": draw.array(n)}


def square_problems(draw):
    return problems(draw, spare_rows=(0, 0))


def problems_with_bias(draw):
    problem = problems(draw)
    X = with_extra_column(draw, problem["X"], "ones")
    draw.assume(np.linalg.cond(X) < 50)
    return {"X": X, "y": problem["y"] + draw.choice(10, 0)}


def correlated_problems(draw):
    """A condition number in the hundreds: harmless to a direct solver, slow for a loop."""
    d = draw.size(2, 4)
    n = d + draw.size(1, 5)
    X = draw.array(n, 1) + draw.full_rank(n, d, condition=5) / 100
    draw.assume(100 < np.linalg.cond(X) < 1000)
    return {"X": X, "y": draw.array(n)}


def rescaled_problems(draw):
    problem = problems(draw)
    units = draw.rng.choice([0.1, 1, 10], problem["X"].shape[1]) * draw.choice(1e-6, 1e-6, 1e5)
    return {"X": problem["X"] * units, "y": problem["y"] * draw.choice(1, 1e-9, 1e6)}


def definition(w, X, y):
    return np.linalg.norm(X @ w - y) ** 2 / 2


def by_svd(X, y):
    """The minimiser by a route that never forms the normal equations."""
    U, s, Vt = np.linalg.svd(X, full_matrices=False)
    return Vt.T @ (U.T @ y / s)


@oracle
def sklearn_weights(X, y):
    from sklearn.linear_model import LinearRegression

    return LinearRegression(fit_intercept=False, tol=0).fit(X, y).coef_


@oracle
def sklearn_bias(X):
    from sklearn.preprocessing import add_dummy_feature

    return add_dummy_feature(X, value=1.0)


@learner(inputs=tables, examples=15)
def add_bias(X):
    return Floats(len(X), X.shape[1] + 1)


@learner(inputs=points)
def least_squares_objective(w, X, y):
    return Parts(value=Number(), gradient=Floats(*w.shape))


@learner(inputs=problems)
def fit_least_squares(X, y):
    return Floats(X.shape[1])


def expect_ones_then_data(X):
    Z = add_bias(X)
    expect_close(Z[:, 0], 1, "your first column")
    expect_close(Z[:, 1:], X, "your other columns", "X", tolerance=1e-12)


def expect_weights(X, y, solver=by_svd):
    w = solver(X, y)
    # The second term is the natural size of a weight, for answers that happen to be near 0.
    scale = np.abs(w).max() + np.abs(y).max() / np.abs(X).max() + 1e-30
    expect_close(fit_least_squares(X, y), w, "your weights", "the minimiser", scale=scale)


def tall_problem():
    rng = generator("many rows")
    return rng.standard_normal((1200, 3)), rng.standard_normal(1200)


@add_bias.claim("the-intercept")
def test_ones_come_first(X):
    """The first column is all ones, and the others are those of X."""
    expect_ones_then_data(X)


@add_bias.claim("in-scikit-learn")
def test_bias_matches_sklearn():
    """On real data the result is that of scikit-learn's add_dummy_feature."""
    X, _ = datasets.regression()
    expect_close(add_bias(X), sklearn_bias(X), versus="scikit-learn's")


@add_bias.claim("the-intercept", inputs=tables_with_constants, edge=True)
def test_constant_columns_are_kept(X):
    """The column is added even if X already has a constant one."""
    expect_ones_then_data(X)
    expect_ones_then_data(np.insert(X, 0, 1, axis=1))


@least_squares_objective.claim("objective")
def test_value_matches_definition(w, X, y):
    """The value is half the sum of the squared residuals."""
    expect_close(least_squares_objective(w, X, y)[0], definition(w, X, y), "your value")


@least_squares_objective.claim("gradient")
def test_gradient_is_derivative(w, X, y):
    """The gradient is the derivative of the value."""
    expect_gradient(lambda w: least_squares_objective(w, X, y), w)


@least_squares_objective.claim("convexity-and-uniqueness", examples=10)
def test_objective_is_convex(w, v, X, y):
    """The objective is convex."""
    expect_convex(lambda w: least_squares_objective(w, X, y)[0], w, v)


@least_squares_objective.claim("normal-equations")
def test_flat_at_sklearns_weights():
    """On real data the gradient is zero at scikit-learn's weights."""
    X, y = datasets.regression()
    w = sklearn_weights(X, y)
    value, gradient = least_squares_objective(w, X, y)
    expect_close(gradient, 0, "your gradient")
    expect_close(value, definition(w, X, y), "your value")


@least_squares_objective.claim("objective", inputs=rescaled_points, examples=10, edge=True)
def test_objective_in_any_units(w, X, y):
    """It is as accurate for tiny and for huge residuals."""
    value, gradient = least_squares_objective(w, X, y)
    scale = (X**2).sum() + y @ y
    expect_close(value, definition(w, X, y), "your value", scale=scale)
    expect_close(gradient, (X @ w - y) @ X, "your gradient", scale=scale)


@fit_least_squares.claim("normal-equations")
def test_weights_minimise_objective(X, y):
    """The weights are those with the smallest squared error."""
    expect_weights(X, y)


@fit_least_squares.claim("the-residual-is-orthogonal", inputs=problems_with_bias, examples=15)
def test_residual_is_orthogonal(X, y):
    """The residual is orthogonal to every column, so with a bias column it sums to zero."""
    residual = X @ fit_least_squares(X, y) - y
    scale = 100 * np.linalg.norm(X) * (np.linalg.norm(y) + 1)
    expect_close(X.T @ residual, 0, "X.T @ your residual", scale=scale)
    expect_weights(X, y)


@fit_least_squares.claim("convexity-and-uniqueness", inputs=square_problems, examples=8)
def test_exact_with_as_many_rows_as_columns(X, y):
    """With n = d the weights solve Xw = y."""
    expect_weights(X, y, np.linalg.solve)


@fit_least_squares.claim("normal-equations", inputs=correlated_problems, examples=6)
def test_correlated_columns(X, y):
    """It is as accurate when the columns are strongly correlated."""
    expect_weights(X, y)


@fit_least_squares.claim("in-scikit-learn")
def test_matches_sklearn_on_real_data():
    """On real data with a bias column, the weights are scikit-learn's."""
    X, y = datasets.load("diabetes", rows=200, standardise=False)
    expect_weights(np.insert(X, 0, 1, axis=1), y, sklearn_weights)


@fit_least_squares.claim("normal-equations", inputs=rescaled_problems, examples=15, edge=True)
def test_any_units(X, y):
    """It is as accurate when the columns and targets come in very different units."""
    expect_weights(X, y)


@fit_least_squares.claim("cost", edge=True)
def test_no_n_by_n_array():
    """Memory grows in proportion to n: no n by n array is built."""
    X, y = tall_problem()
    expect_weights(X, y)
    peak, square = fit_least_squares.peak_bytes(X, y), 8 * len(X) ** 2
    summary = "The fit holds far more memory than the data needs."
    expect(peak < square / 4, summary, your_peak_bytes=peak, bytes_of_an_n_by_n_array=square)
