import numpy as np

from checks.shared.linear import regression_data, with_weights
from mlkata.kit import (
    Floats,
    Number,
    Parts,
    expect_at_most,
    expect_close,
    expect_convex,
    expect_gradient,
    expect_minimum,
    learner,
    oracle,
)

from .test_robust_regression import patients

pairwise_lse = np.logaddexp.reduce


def worst_error(X, y):
    return lambda w: np.abs(X @ w - y).max()


def smooth_error(X, y, beta):
    return lambda w: pairwise_lse(np.logaddexp(beta * (X @ w - y), beta * (y - X @ w))) / beta


def smooth_slope(w, X, y, beta):
    r, value = X @ w - y, smooth_error(X, y, beta)(w)
    return X.T @ (np.exp(beta * (r - value)) - np.exp(beta * (-r - value)))


@oracle
def scipy_lse(z):
    from scipy.special import logsumexp

    return logsumexp(z)


@oracle
def smooth_optimum(X, y, beta):
    """SciPy's minimiser, certified by its gradient."""
    from scipy.optimize import minimize

    def slope(w):
        return smooth_slope(w, X, y, beta)

    start = np.zeros(X.shape[1])
    w = minimize(smooth_error(X, y, beta), start, jac=slope, options={"gtol": 1e-8}).x
    assert np.abs(slope(w)).max() < 1e-4
    return w


@oracle
def linf_optimum(X, y):
    """A minimiser, certified by a floor that no w can pass."""
    from scipy.optimize import linprog

    n, d = X.shape
    equations = np.vstack([np.hstack([X.T, -X.T]), np.ones(2 * n)])
    dual = linprog(np.concatenate([-y, y]), A_eq=equations, b_eq=np.arange(d + 1) == d)
    w = -dual.eqlin.marginals[:d]
    assert worst_error(X, y)(w) + dual.fun <= 1e-9 * np.abs(y).max()
    return w


def vectors(draw):
    return {"z": draw.array(draw.size(1, 8))}


def extreme_vectors(draw):
    z = vectors(draw)["z"]
    far_apart = np.append(z, draw.choice(5000, 1e300))
    return {"z": draw.choice(z + 1000, far_apart)}


def infinite_vectors(draw):
    z = vectors(draw)["z"]
    return {"z": np.insert(z, draw.size(0, len(z)), -np.inf)}


def points(draw):
    data = regression_data(draw, columns=(1, 4))
    return {**with_weights(draw, data), "beta": draw.positive(0.1, 3)}


def tied_points(draw):
    n, d = draw.size(1, 5), draw.size(1, 3)
    X, w = draw.grid(n, d, low=-3), draw.grid(d, low=-3)
    y = X @ w + draw.choice(2, 0) * draw.rng.choice([-1, 1], n)
    return {"w": w, "X": X, "y": y, "beta": draw.choice(2.0, 1000.0)}


def problems(draw):
    d = draw.size(1, 4)
    X = draw.full_rank(d + draw.size(2, 8), d, condition=5)
    y = draw.array(len(X))
    # A row of zeros has a fixed error, which would make nearly any w a minimiser.
    draw.assume(X.any(axis=1).all() and y.any())
    return {"X": X, "y": y, "beta": draw.positive(0.5, 3)}


def constants(draw):
    y = draw.array(draw.size(2, 7))
    y[0] = draw.choice(50, -50, 5000, -5000)
    return {"X": np.ones((len(y), 1)), "y": y}


def exact_problems(draw):
    d = draw.size(1, 3)
    X = draw.full_rank(d + draw.size(0, 2), d, condition=5)
    return {"X": X, "y": X @ draw.rng.choice([-2.0, 1, 3], d)}


@learner(inputs=vectors, examples=16)
def log_sum_exp(z):
    return Number(infinite=not np.isfinite(z).all())


@learner(inputs=points, examples=20)
def smooth_linf_objective(w, X, y, beta):
    return Parts(value=Number(), gradient=Floats(*w.shape))


@learner(inputs=problems, examples=8, tolerance=0.01)
def fit_smooth_linf(X, y, beta):
    return Floats(X.shape[1])


@learner(inputs=problems, examples=12)
def fit_linf(X, y):
    return Floats(X.shape[1])


def expect_smooth_objective(w, X, y, beta):
    value, gradient = smooth_linf_objective(w, X, y, beta)
    expect_close(value, smooth_error(X, y, beta)(w), "your value")
    expect_close(gradient, smooth_slope(w, X, y, beta), "your gradient")


def expect_smooth_minimum(X, y, beta):
    expect_minimum(
        smooth_error(X, y, beta), fit_smooth_linf(X, y, beta), smooth_optimum(X, y, beta)
    )


def expect_linf_minimum(X, y):
    expect_minimum(worst_error(X, y), fit_linf(X, y), linf_optimum(X, y))


@log_sum_exp.claim("log-sum-exp")
def test_matches_definition(z):
    """It is the logarithm of the sum of the exponentials."""
    expect_close(log_sum_exp(z), np.log(np.exp(z).sum()))


@log_sum_exp.claim("log-sum-exp")
def test_close_to_maximum(z):
    """It lies between max(z) and max(z) + log n."""
    value = log_sum_exp(z)
    expect_at_most("It is below the maximum.", maximum=z.max(), your_result=value)
    expect_at_most("It is too large.", your_result=value, bound=z.max() + np.log(len(z)))


@log_sum_exp.claim("log-sum-exp")
def test_matches_scipy_on_real_data():
    """On real data it is SciPy's logsumexp."""
    _, y = patients()
    expect_close(log_sum_exp(5 * y), scipy_lse(5 * y), versus="SciPy's")


@log_sum_exp.claim("no-overflow", inputs=extreme_vectors, examples=24, edge=True)
def test_no_overflow_or_underflow(z):
    """It is right for entries that are huge, hugely negative or far apart."""
    for signed in (z, -z):
        expect_close(log_sum_exp(signed), pairwise_lse(signed))


@log_sum_exp.claim("no-overflow", inputs=infinite_vectors, examples=5, edge=True)
def test_infinite_entries(z):
    """An entry of -inf adds nothing, and one of inf makes the result inf."""
    expect_close(log_sum_exp(z), pairwise_lse(z))
    expect_close(log_sum_exp(np.full(len(z), -np.inf)), -np.inf)
    expect_close(log_sum_exp(-z), np.inf)
    expect_close(log_sum_exp(np.append(z, np.inf)), np.inf)


@smooth_linf_objective.claim("the-smooth-objective")
def test_value_matches_definition(w, X, y, beta):
    """The value is the log-sum-exp of beta * r and -beta * r together, divided by beta."""
    value = smooth_linf_objective(w, X, y, beta)[0]
    expect_close(value, smooth_error(X, y, beta)(w), "your value")


@smooth_linf_objective.claim("the-smooth-objective", examples=5)
def test_close_to_worst_error(w, X, y, beta):
    """It is at most log(2n) / beta above the worst error, whichever sign that error has."""
    worst = worst_error(X, y)(w)
    for sign in (1, -1):
        value = smooth_linf_objective(sign * w, X, sign * y, beta)[0]
        expect_at_most("It is below the worst error.", worst_error=worst, your_value=value)
        bound = worst + np.log(2 * len(y)) / beta
        expect_at_most("It is too far above the worst error.", your_value=value, bound=bound)


@smooth_linf_objective.claim("gradient", examples=10)
def test_gradient_is_derivative(w, X, y, beta):
    """The gradient is the derivative of the value."""
    expect_gradient(lambda w: smooth_linf_objective(w, X, y, beta), w)


@smooth_linf_objective.claim("convexity", examples=4)
def test_objective_is_convex(w, v, X, y, beta):
    """The smooth objective is convex."""
    expect_convex(lambda w: smooth_linf_objective(w, X, y, beta)[0], w, v)


@smooth_linf_objective.claim("no-overflow", examples=5, edge=True)
def test_objective_does_not_overflow(w, X, y):
    """The value and the gradient are right for huge residuals of either sign, and a huge beta."""
    expect_smooth_objective(w, X, y + 1000, 2.0)
    expect_smooth_objective(w, X, y - 1000, 2.0)
    expect_smooth_objective(w, X, y, 1e4)


@smooth_linf_objective.claim("gradient", inputs=tied_points, examples=8, edge=True)
def test_tied_errors_share_the_gradient(w, X, y, beta):
    """Rows that tie for the worst error count equally, even when that error is 0."""
    expect_smooth_objective(w, X, y, beta)


@fit_smooth_linf.claim("the-smooth-objective")
def test_reaches_smooth_minimum(X, y, beta):
    """The objective is within 1e-6 * f(0) of a minimum at which the gradient is zero."""
    expect_smooth_minimum(X, y, beta)


@fit_smooth_linf.claim("the-price-of-smoothing")
def test_nearly_best_worst_error_on_real_data():
    """On real data it reaches the minimum, and a worst error within log(2n) / beta of the best."""
    X, y = patients()
    best = worst_error(X, y)(linf_optimum(X, y))
    for beta in (2.0, 30.0):
        expect_smooth_minimum(X, y, beta)
        expect_at_most(
            "The worst error is larger than smoothing can explain.",
            your_worst_error=worst_error(X, y)(fit_smooth_linf(X, y, beta)),
            bound=best + np.log(2 * len(y)) / beta,
        )


@fit_smooth_linf.claim("no-overflow", edge=True)
def test_fit_does_not_overflow():
    """It reaches the minimum when exp(beta * y) would overflow."""
    for sign in (1, -1):
        expect_smooth_minimum(np.ones((3, 1)), sign * np.array([0.0, 1.0, 100.0]), 20.0)


@fit_smooth_linf.claim("the-price-of-smoothing", edge=True)
def test_large_beta():
    """It reaches the minimum for a beta in the hundreds, which is still not that of max |r|."""
    expect_smooth_minimum(np.ones((3, 1)), np.array([0.0, 0.0, 5.0]), 400.0)


@fit_linf.claim("a-linear-programme")
def test_reaches_linf_minimum(X, y):
    """The worst error is within 1e-6 * f(0) of a minimum that the dual programme certifies."""
    expect_linf_minimum(X, y)


@fit_linf.claim("the-worst-error", inputs=constants, examples=3)
def test_outlier_drags_the_fit(X, y):
    """The best constant is the midrange, so one outlier of either sign drags it half of the way."""
    for signed in (y, -y):
        midrange = np.array([(signed.min() + signed.max()) / 2])
        expect_minimum(worst_error(X, signed), fit_linf(X, signed), midrange)


@fit_linf.claim("a-linear-programme")
def test_linf_minimum_on_real_data():
    """It reaches the certified minimum on real data."""
    expect_linf_minimum(*patients())


@fit_linf.claim("a-linear-programme", inputs=exact_problems, examples=4, edge=True)
def test_perfect_fit(X, y):
    """It finds a perfect fit, at which the worst error is 0."""
    expect_minimum(worst_error(X, y), fit_linf(X, y), np.linalg.lstsq(X, y)[0])
