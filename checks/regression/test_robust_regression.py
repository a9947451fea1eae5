from itertools import combinations

import numpy as np

from checks.shared import datasets
from checks.shared.linear import regression_data, with_weights
from mlkata.kit import (
    Floats,
    Number,
    Parts,
    expect,
    expect_close,
    expect_convex,
    expect_gradient,
    expect_minimum,
    expect_subgradient,
    learner,
    oracle,
)


def huber(r, delta):
    return np.where(np.abs(r) <= delta, r**2 / 2, delta * (np.abs(r) - delta / 2))


def huber_slope(r, delta):
    return np.sign(r) * np.minimum(np.abs(r), delta)


def cauchy(r, delta):
    return delta**2 * np.log(np.hypot(1, r / delta))


def cauchy_slope(r, delta):
    return r / np.hypot(1, r / delta) ** 2


def absolute_error(X, y):
    return lambda w: np.abs(X @ w - y).sum()


def huber_error(X, y, delta):
    return lambda w: huber(X @ w - y, delta).sum()


def least_squares(X, y):
    return np.linalg.lstsq(X, y)[0]


def best_vertex(X, y):
    """Some minimiser of the absolute error fits d rows exactly, so try every choice of d rows."""
    rows = np.array(list(combinations(range(len(X)), X.shape[1])))
    rows = rows[np.abs(np.linalg.det(X[rows])) > 1e-9]
    vertices = np.linalg.solve(X[rows], y[rows, None])[..., 0]
    return vertices[np.abs(vertices @ X.T - y).sum(axis=1).argmin()]


def is_sharp(X, y):
    """Whether the minimiser is unique and the error climbs clearly on every side of it.

    Beside an almost flat edge, an iterative method would need any number of rounds.
    """
    residual = X @ best_vertex(X, y) - y
    exact = np.abs(residual) < 0.05
    if exact.sum() != X.shape[1]:
        return False
    slopes = np.linalg.solve(X[exact].T, X[~exact].T @ np.sign(residual[~exact]))
    return np.abs(slopes).max() < 0.9


@oracle
def huber_optimum(X, y, delta):
    """SciPy's minimiser, certified by its gradient."""
    from scipy.optimize import minimize

    def slope(w):
        return X.T @ huber_slope(X @ w - y, delta)

    start = np.zeros(X.shape[1])
    w = minimize(huber_error(X, y, delta), start, jac=slope, options={"gtol": 1e-8}).x
    assert np.abs(slope(w)).max() < 1e-4 * delta
    return w


@oracle
def scipy_huber(residual, delta):
    from scipy.special import huber

    return huber(delta, residual).sum()


@oracle
def scipy_cauchy(residual, delta):
    from scipy.stats import cauchy

    return delta**2 / 2 * (cauchy.logpdf(0) - cauchy.logpdf(residual / delta)).sum()


@oracle
def sklearn_l1(X, y):
    from sklearn.linear_model import QuantileRegressor

    return QuantileRegressor(quantile=0.5, alpha=0, fit_intercept=False).fit(X, y).coef_


def patients():
    X, y = datasets.regression(rows=50)
    return np.column_stack([np.ones(len(X)), X[:, [2, 3, 6, 8]]]), y


def points(draw):
    """No residual lies at 0 or at delta, where finite differences would straddle two pieces."""
    point = with_weights(draw, regression_data(draw, columns=(1, 5)))
    delta = draw.positive(0.2, 5)
    size = np.abs(point["X"] @ point["w"] - point["y"])
    draw.assume(size.min() > 1e-3 and np.abs(size - delta).min() > 1e-3)
    return {**point, "delta": delta}


def corner_points(draw):
    """Whole numbers and halves, so that residuals are exactly 0, delta and -delta."""
    n, d, delta = draw.size(1, 6), draw.size(1, 3), draw.choice(2.0, 0.5, 3.0)
    X, w = draw.grid(n, d, low=-3), draw.grid(d, low=-3)
    y = X @ w + delta * draw.rng.choice([0, 0, 1, -1], n)
    return {"w": w, "v": draw.array(d), "X": X, "y": y, "delta": delta}


def wild_points(draw):
    point = points(draw)
    point["y"][0] = draw.choice(1e3, -1e3, 9e5, -9e5)
    return point


def rescaled_points(draw):
    point, unit = points(draw), draw.choice(1e-6, 1e3)
    return {**point, **{name: unit * point[name] for name in ("w", "y", "delta")}, "unit": unit}


def l1_problems(draw):
    d = draw.size(1, 4)
    X = draw.full_rank(d + draw.size(2, 6), d, condition=5)
    for _ in range(10):
        y = draw.array(len(X)) * draw.rng.choice([1, 1, 1, 4], len(X))
        # Reweighting is slow to let go of a row that its start happens to fit exactly.
        if y.all() and np.abs(X @ least_squares(X, y) - y).min() > 1e-3 and is_sharp(X, y):
            return {"X": X, "y": y}
    return draw.assume(False)


def large_l1_problems(draw):
    problem = l1_problems(draw)
    return {**problem, "y": 500 * problem["y"]}


def flat_problems(draw):
    n = 2 * draw.size(1, 4)
    return {"X": np.ones((n, 1)), "y": np.cumsum(draw.grid(n, low=1)) - 8.5}


def exact_problems(draw):
    d = draw.size(1, 3)
    X = draw.full_rank(d + draw.size(0, 3), d, condition=5)
    return {"X": X, "y": X @ draw.rng.choice([-2.0, 1, 3], d), "delta": draw.positive(0.5, 3)}


def huber_problems(draw):
    """At the minimum the rows within delta pin w down, so that every solver converges quickly."""
    problem, delta = l1_problems(draw), draw.positive(0.3, 2)
    X, y = problem["X"], problem["y"]
    # SciPy's first trust region is as wide as its start, so it stalls at one that is 0 to rounding.
    draw.assume(np.abs(least_squares(X, y)).max() > 1e-6)
    inside = X[np.abs(X @ huber_optimum(X, y, delta) - y) < 0.95 * delta]
    draw.assume(np.linalg.eigvalsh(inside.T @ inside)[0] > 0.01 * np.linalg.norm(X, 2) ** 2)
    return {**problem, "delta": delta}


def lines_with_an_outlier(draw):
    x = np.arange(-4.0, 5)
    X, line = np.column_stack([np.ones(9), x]), draw.rng.choice([-3.0, -2, 1, 2], 2)
    y = X @ line
    y[draw.size(0, 8)] += draw.choice(100, -100, 1000)
    return {"X": X, "y": y, "line": line, "delta": 0.5}


def far_row_in_x():
    """Nine points on y = x, and one at (100, -100)."""
    x = np.append(np.arange(1.0, 10), 100)
    return x[:, None], np.append(x[:-1], -100)


def mostly_beyond_delta():
    """For delta = 1 the minimiser is 1, and a round of reweighting goes about 5% of the way."""
    return np.ones((51, 1)), np.repeat([1.0, 3, -3], [1, 25, 25])


def value_and_gradient(w):
    return Parts(value=Number(), gradient=Floats(*w.shape))


@learner(inputs=points)
def l1_objective(w, X, y):
    return value_and_gradient(w)


@learner(inputs=points)
def huber_objective(w, X, y, delta):
    return value_and_gradient(w)


@learner(inputs=points)
def cauchy_objective(w, X, y, delta):
    return value_and_gradient(w)


@learner(inputs=huber_problems, examples=12, tolerance=0.01)
def fit_huber(X, y, delta):
    return Floats(X.shape[1])


@learner(inputs=l1_problems, examples=16, tolerance=1e-3)
def fit_l1(X, y):
    return Floats(X.shape[1])


def expect_parts(result, X, losses, slopes, unit=1.0):
    scale = max(losses.sum(), unit**2)
    expect_close(result[0], losses.sum(), "your value", scale=scale)
    expect_close(result[1], X.T @ slopes, "your gradient", scale=unit * (1 + np.abs(X).sum()))


def expect_l1_minimum(X, y, solver=best_vertex):
    w = fit_l1(X, y)
    expect_minimum(absolute_error(X, y), w, solver(X, y))
    return w


def expect_huber_minimum(X, y, delta):
    w = fit_huber(X, y, delta)
    expect_minimum(huber_error(X, y, delta), w, huber_optimum(X, y, delta))
    return w


@l1_objective.claim("absolute-error")
def test_value_is_absolute_error(w, X, y):
    """The value is the L1 norm of the residuals."""
    expect_close(l1_objective(w, X, y)[0], np.linalg.norm(X @ w - y, 1), "your value")


@l1_objective.claim("absolute-error", examples=15)
def test_l1_gradient_is_derivative(w, X, y):
    """Away from the kinks, the gradient is the derivative of the value."""
    expect_gradient(lambda w: l1_objective(w, X, y), w)


@l1_objective.claim("convex-or-not", examples=8)
def test_l1_is_convex(w, v, X, y):
    """The absolute error is convex."""
    expect_convex(lambda w: l1_objective(w, X, y)[0], w, v)


@l1_objective.claim("absolute-error", inputs=corner_points, examples=12, edge=True)
def test_subgradient_at_a_kink(w, v, X, y):
    """Where a residual is 0, the gradient is any valid subgradient."""
    expect_subgradient(lambda w: l1_objective(w, X, y), w, [v])


@l1_objective.claim("influence", inputs=wild_points, examples=6, edge=True)
def test_only_signs_matter(w, X, y):
    """Only a residual's sign reaches the gradient, whether it is huge or tiny."""
    r = X @ w - y
    expect_parts(l1_objective(w, X, y), X, np.abs(r), np.sign(r))
    # Small enough to show a smoothed kink, but not a guard of 1e-12 against 0/0.
    gradient = l1_objective(w, X, X @ w - 1e-5 * np.sign(r))[1]
    scale = 1 + np.abs(X).sum()
    expect_close(gradient, X.T @ np.sign(r), "your gradient", tolerance=2e-5, scale=scale)


@huber_objective.claim("the-huber-loss")
def test_value_matches_huber_definition(w, X, y, delta):
    """Each residual costs r^2 / 2 within delta, and delta * (|r| - delta/2) beyond."""
    expect_close(huber_objective(w, X, y, delta)[0], huber_error(X, y, delta)(w), "your value")


@huber_objective.claim("the-huber-loss")
def test_huber_gradient_is_derivative(w, X, y, delta):
    """The gradient is the derivative of the value."""
    expect_gradient(lambda w: huber_objective(w, X, y, delta), w)


@huber_objective.claim("convex-or-not", examples=8)
def test_huber_is_convex(w, v, X, y, delta):
    """The Huber objective is convex."""
    expect_convex(lambda w: huber_objective(w, X, y, delta)[0], w, v)


@huber_objective.claim("the-huber-loss")
def test_huber_matches_scipy():
    """On real data the value is SciPy's, from a small delta to a large one."""
    X, y = datasets.regression(rows=150)
    w = np.linspace(-0.5, 0.5, X.shape[1])
    for delta in (0.01, 1.0, 100.0):
        r = X @ w - y
        value, gradient = huber_objective(w, X, y, delta)
        expect_close(value, scipy_huber(r, delta), "your value", "SciPy's")
        expect_close(gradient, X.T @ huber_slope(r, delta), "your gradient")


@huber_objective.claim("the-huber-loss", inputs=corner_points, examples=12, edge=True)
def test_pieces_meet_at_delta(w, X, y, delta):
    """It is right for residuals of exactly 0, delta and -delta."""
    r = X @ w - y
    expect_parts(huber_objective(w, X, y, delta), X, r**2 / 2, r)


@huber_objective.claim("influence", inputs=wild_points, examples=6, edge=True)
def test_influence_is_capped(w, X, y, delta):
    """A huge residual overflows nothing, and pulls no harder than one of size delta."""
    r = X @ w - y
    expect_parts(huber_objective(w, X, y, delta), X, huber(r, delta), huber_slope(r, delta))


@huber_objective.claim("the-huber-loss", inputs=rescaled_points, examples=8, edge=True)
def test_huber_in_any_units(w, X, y, delta, unit):
    """It is as accurate when y and delta come in tiny or in huge units."""
    r = X @ w - y
    expect_parts(huber_objective(w, X, y, delta), X, huber(r, delta), huber_slope(r, delta), unit)


@cauchy_objective.claim("a-redescending-loss")
def test_value_matches_cauchy_definition(w, X, y, delta):
    """Each residual costs delta^2 / 2 * log(1 + (r/delta)^2)."""
    expect_close(cauchy_objective(w, X, y, delta)[0], cauchy(X @ w - y, delta).sum(), "your value")


@cauchy_objective.claim("a-redescending-loss", examples=15)
def test_cauchy_gradient_is_derivative(w, X, y, delta):
    """The gradient is the derivative of the value."""
    expect_gradient(lambda w: cauchy_objective(w, X, y, delta), w)


@cauchy_objective.claim("convex-or-not", examples=4)
def test_cauchy_is_not_convex(delta):
    """It is not convex: between residuals of delta and 9 * delta it rises above its chord."""
    X, y = np.ones((1, 1)), np.zeros(1)
    near, middle, far = (cauchy_objective(np.array([k * delta]), X, y, delta)[0] for k in (1, 5, 9))
    chord = (near + far) / 2
    expect(middle > chord, "The loss should bend downwards.", your_midpoint=middle, chord=chord)


@cauchy_objective.claim("a-redescending-loss")
def test_cauchy_matches_scipy():
    """On real data the value follows the log-density of SciPy's Cauchy distribution."""
    X, y = datasets.regression(rows=150)
    w = np.linspace(-0.5, 0.5, X.shape[1])
    for delta in (0.01, 20.0):
        value = cauchy_objective(w, X, y, delta)[0]
        expect_close(value, scipy_cauchy(X @ w - y, delta), "your value", "SciPy's")


@cauchy_objective.claim("influence", inputs=wild_points, examples=6, edge=True)
def test_influence_fades(w, X, y, delta):
    """A huge residual overflows nothing, and hardly pulls at all."""
    r = X @ w - y
    expect_parts(cauchy_objective(w, X, y, delta), X, cauchy(r, delta), cauchy_slope(r, delta))


@cauchy_objective.claim("a-redescending-loss", inputs=rescaled_points, examples=8, edge=True)
def test_cauchy_in_any_units(w, X, y, delta, unit):
    """It is as accurate when y and delta come in tiny or in huge units."""
    r = X @ w - y
    result = cauchy_objective(w, X, y, delta)
    expect_parts(result, X, cauchy(r, delta), cauchy_slope(r, delta), unit)


@fit_huber.claim("reweighted-least-squares")
def test_reaches_huber_minimum(X, y, delta):
    """The objective is within 1e-6 * f(0) of a minimum at which the gradient is zero."""
    expect_huber_minimum(X, y, delta)


@fit_huber.claim("influence", inputs=lines_with_an_outlier, examples=3)
def test_huber_resists_outlier_in_y(X, y, delta, line):
    """One wild target moves the line by less than delta."""
    w = expect_huber_minimum(X, y, delta)
    expect_close(w, line, "your weights", "the line without it", tolerance=delta, scale=1)


@fit_huber.claim("outliers-in-x")
def test_huber_follows_outlier_in_x():
    """One row that lies far out in x still captures the fit."""
    w = fit_huber(*far_row_in_x(), 2.0)
    expect_close(w, np.array([-0.991]), "your slope", "the minimiser", tolerance=1e-3)


@fit_huber.claim("reweighted-least-squares")
def test_huber_minimum_on_real_data():
    """On real data it reaches SciPy's minimum, which for a large delta is least squares."""
    for delta in (0.2, 1.0, 50.0):
        expect_huber_minimum(*patients(), delta)


@fit_huber.claim("reweighted-least-squares")
def test_few_rows_within_delta():
    """It reaches the minimum when nearly every residual is beyond delta, and progress is slow."""
    expect_huber_minimum(*mostly_beyond_delta(), 1.0)


@fit_huber.claim("reweighted-least-squares", inputs=exact_problems, examples=5, edge=True)
def test_huber_perfect_fit(X, y, delta):
    """It finds a perfect fit, at which every residual is 0."""
    expect_minimum(huber_error(X, y, delta), fit_huber(X, y, delta), least_squares(X, y))


@fit_l1.claim("a-linear-programme")
def test_reaches_l1_minimum(X, y):
    """The absolute error is within 1e-6 * f(0) of the minimum, found by exhaustive search."""
    expect_l1_minimum(X, y)


@fit_l1.claim("influence", inputs=lines_with_an_outlier, examples=3)
def test_l1_resists_outlier_in_y(X, y, line):
    """When the other points lie on a line, one wild target does not move it."""
    expect_close(expect_l1_minimum(X, y), line, "your weights", "the line without it", 0.01)


@fit_l1.claim("outliers-in-x")
def test_l1_follows_outlier_in_x():
    """One row that lies far out in x still captures the fit."""
    w = fit_l1(*far_row_in_x())
    expect_close(w, np.array([-1.0]), "your slope", "the minimiser", tolerance=1e-3)


@fit_l1.claim("in-scikit-learn")
def test_l1_matches_sklearn_on_real_data():
    """On real data it reaches the minimum of scikit-learn's median regression."""
    expect_l1_minimum(*patients(), sklearn_l1)


@fit_l1.claim("absolute-error", inputs=flat_problems, examples=4, edge=True)
def test_any_median(X, y):
    """For a constant and an even number of rows, any value between the middle two will do."""
    expect_l1_minimum(X, y)


@fit_l1.claim("a-linear-programme", inputs=exact_problems, examples=5, edge=True)
def test_l1_perfect_fit(X, y):
    """It finds a perfect fit, at which every residual is 0."""
    expect_l1_minimum(X, y)


@fit_l1.claim("a-linear-programme", inputs=large_l1_problems, examples=4, edge=True)
def test_large_targets(X, y):
    """It reaches the minimum when the targets are in the thousands."""
    expect_l1_minimum(X, y)
