from functools import partial
from itertools import count

import numpy as np
from numpy.linalg import norm

from checks.shared import datasets
from checks.shared.logistic_regression import sklearn_logistic
from checks.shared.smooth_objectives import logistic, quadratic
from mlkata.kit import (
    Floats,
    Number,
    Spy,
    expect,
    expect_at_most,
    expect_close,
    expect_minimum,
    generator,
    learner,
    oracle,
)

LAM = 10.0


def ripples(w):
    return np.sum(1 - np.cos(2 * w)), 2 * np.sin(2 * w)


def barrier(w):
    return np.sum(w - np.log(w)), 1 - 1 / w


def incline(w):
    return np.sum(w), np.ones(len(w))


def in_units(w, objective, unit):
    value, gradient = objective(w)
    return unit * value, unit * gradient


def parabola(curvature):
    return partial(quadratic, H=np.array([[curvature]]), centre=np.zeros(1))


def bowls(draw, dimensions=(1, 4)):
    """A strongly convex quadratic whose entries are coupled, and a start away from its centre."""
    d = draw.size(*dimensions)
    A = draw.grid(d, d, low=-1, high=1)
    H = A.T @ A + draw.choice(3, 1.5, 0.7) * np.eye(d)
    centre, w = draw.array(d), draw.array(d)
    draw.assume(norm(w - centre) > 0.5)
    # Gradients both longer and shorter than 1 tell a norm from its square.
    centre, w = np.array([centre, w]) / draw.choice(1, 100)
    return {"objective": partial(quadratic, H=H, centre=centre), "w": w, "H": H, "centre": centre}


def after(steps, w, step, H, centre):
    """The iterate in closed form: each step multiplies the error by I - step * H."""
    return centre + np.linalg.matrix_power(np.eye(len(w)) - step * H, steps) @ (w - centre)


def short_step(draw, L):
    return float(f"{draw.choice(0.5, 0.3, 0.1) / L:.1g}")


def runs(draw, dimensions=(1, 4)):
    bowl = bowls(draw, dimensions)
    step = short_step(draw, norm(bowl["H"], 2))
    return {**bowl, "step": step, "max_iter": draw.size(1, 5), "tolerance": 0.0}


def stopping_runs(draw, steps=(1, 4)):
    """The tolerance is just above the gradient's norm at one point, or just below that before."""
    run, stop = runs(draw, dimensions=(2, 4)), draw.size(*steps)
    w, step, H, centre = (run[name] for name in ("w", "step", "H", "centre"))
    now, before = (norm(H @ (after(t, w, step, H, centre) - centre)) for t in (stop, stop - 1))
    tolerance = float(f"{draw.choice(1.01 * now, 0.99 * before):.3g}")
    draw.assume(1.001 * now < tolerance < 0.999 * before)
    return {**run, "max_iter": stop + 3, "tolerance": tolerance, "stop": stop}


def idle_runs(draw):
    run = stopping_runs(draw, steps=(0, 0))
    return {**run, **draw.choice({}, {"max_iter": 0, "tolerance": 0.0})}


def integer_runs(draw):
    run = runs(draw)
    return {**run, "w": draw.rng.integers(4, 9, len(run["w"]))}


def regressions(draw):
    n, d = draw.size(1, 7), draw.size(1, 5)
    X = draw.array(n, d)
    draw.assume(norm(X) > 0.5)
    step = short_step(draw, norm(X, 2) ** 2)
    return {"X": X, "y": draw.array(n), "step": step, "max_iter": draw.size(1, 6)}


def extreme_regressions(draw):
    problem = regressions(draw)
    return {**problem, **draw.choice({"max_iter": 0}, {"y": problem["y"] * 1e-12})}


def by_svd(X, y, step, max_iter):
    """The iterate in closed form, one singular direction at a time."""
    U, s, Vt = np.linalg.svd(X, full_matrices=False)
    sums = ((1 - step * s[:, None] ** 2) ** np.arange(max_iter)).sum(axis=1)
    return Vt.T @ (step * s * sums * (U.T @ y))


def long_and_thin(n, d):
    rng = generator("long and thin")
    return rng.standard_normal((n, d)), rng.standard_normal(n), 1e-4, 2


def largest_step(H, gradient):
    """On a quadratic, the test holds up to the minimum along the line and no further."""
    return gradient @ gradient / (gradient @ H @ gradient)


def is_borderline(step, limit):
    """Whether some halving of the step is so near the limit that rounding could decide."""
    halvings = np.log2(step / limit)
    return abs(halvings - round(halvings)) < 1e-4


def halved_to(step, limit):
    return step / 2.0 ** max(0, np.ceil(np.log2(step / limit)))


def searches(draw):
    bowl, step = bowls(draw), draw.choice(1.0, 3.0, 0.5, 10.0, 0.05, 0.01)
    limit = largest_step(bowl["H"], bowl["objective"](bowl["w"])[1])
    draw.assume(not is_borderline(step, limit))
    return {**bowl, "step": step, "limit": limit}


def first_that_passes(objective, w, step, share=0.5, factor=2):
    value, g = objective(w)
    trials = (step / float(factor) ** k for k in count())
    return next(a for a in trials if value - objective(w - a * g)[0] >= share * a * (g @ g))


def adaptive_runs(draw):
    """Steep and shallow bowls, so that steps must both shrink and grow."""
    bowl = bowls(draw)
    H, centre = bowl["H"] * draw.choice(1, 0.01, 0.1, 30), bowl["centre"]
    path, trial = [bowl["w"]], 1.0
    for _ in range(draw.size(1, 4)):
        gradient = H @ (path[-1] - centre)
        draw.assume(norm(path[-1] - centre) > 1e-3)
        limit = largest_step(H, gradient)
        draw.assume(not is_borderline(trial, limit))
        path.append(path[-1] - halved_to(trial, limit) * gradient)
        trial = 2 * halved_to(trial, limit)
    objective = partial(quadratic, H=H, centre=centre)
    return {
        "objective": objective,
        "w": path[0],
        "max_iter": len(path) - 1,
        "tolerance": 0.0,
        "end": path[-1],
        "sizes": [norm(objective(point)[1]) for point in path],
    }


def adaptive_stopping_runs(draw):
    run = adaptive_runs(draw)
    now, before = run["sizes"][-1], min(run["sizes"][:-1])
    tolerance = float(f"{draw.choice(1.01 * now, 0.99 * before):.3g}")
    draw.assume(1.001 * now < tolerance < 0.999 * before and now > 1e-3 * run["sizes"][0])
    return {**run, "max_iter": run["max_iter"] + 2, "tolerance": tolerance}


def tumours():
    """A penalised logistic loss, a bound on its curvature, and the origin."""
    X, y = datasets.binary(rows=40, columns=4)
    return partial(logistic, X=X, y=y, lam=LAM), norm(X, 2) ** 2 / 4 + LAM, np.zeros(4)


def tumour_weights():
    return sklearn_logistic(*datasets.binary(rows=40, columns=4), LAM).coef_[0]


@oracle
def sklearn_least_squares(X, y):
    from sklearn.linear_model import LinearRegression

    return LinearRegression(fit_intercept=False, tol=0).fit(X, y).coef_


@learner(inputs=runs, examples=16)
def gradient_descent(objective, w, step, max_iter, tolerance):
    return Floats(len(w))


@learner(inputs=regressions, examples=20)
def least_squares_descent(X, y, step, max_iter):
    return Floats(X.shape[1])


@learner(inputs=searches, examples=20)
def backtrack(objective, w, step):
    return Number()


@learner(inputs=adaptive_runs, examples=16)
def minimize(objective, w, max_iter, tolerance):
    return Floats(len(w))


def expect_point(found, steps, w, step, H, centre):
    expected, scale = after(steps, w, step, H, centre), norm(w) + norm(centre)
    label = f"after {steps} step{'s' * (steps != 1)}"
    expect_close(found, expected, "your point", label, scale=scale)


def expect_descent_weights(X, y, step, max_iter):
    found, scale = least_squares_descent(X, y, step, max_iter), norm(y) / norm(X) + 1e-30
    expect_close(found, by_svd(X, y, step, max_iter), "your weights", scale=scale)


def expect_step(objective, w, step, expected):
    expect_close(backtrack(objective, w, step), expected, "your step", scale=expected)


@gradient_descent.claim("the-update")
def test_takes_max_iter_steps(objective, w, step, max_iter, tolerance, H, centre):
    """On a quadratic, each step multiplies the error by I - step * H."""
    found = gradient_descent(objective, w, step, max_iter, tolerance)
    expect_point(found, max_iter, w, step, H, centre)


@gradient_descent.claim("when-to-stop", inputs=stopping_runs, examples=14)
def test_stops_at_first_small_gradient(objective, w, step, max_iter, tolerance, H, centre, stop):
    """It returns the first point at which the gradient's norm is within the tolerance."""
    found = gradient_descent(objective, w, step, max_iter, tolerance)
    expect_point(found, stop, w, step, H, centre)


@gradient_descent.claim("a-safe-step")
def test_descends_at_one_over_l():
    """With step 1/L, each step gains at least ||g||^2 / (2L), even without convexity."""
    w, L = np.array([1.5, -0.4, 2.0]), 4.0
    for steps in range(1, 5):
        value, gradient = ripples(w)
        w = gradient_descent(ripples, np.array([1.5, -0.4, 2.0]), 1 / L, steps, 0.0)
        promised = value - gradient @ gradient / (2 * L)
        expect_at_most("The last step gains too little.", your_value=ripples(w)[0], bound=promised)


@gradient_descent.claim("the-rate", examples=4)
def test_linear_rate(objective, w, H, centre):
    """With step 1/L on a strongly convex quadratic, the error shrinks by 1 - mu/L a step."""
    mu, L = np.linalg.eigvalsh(H)[[0, -1]]
    error = norm(gradient_descent(objective, w, float(1 / L), 12, 0.0) - centre)
    bound = (1 - mu / L) ** 12 * norm(w - centre)
    expect_at_most("The error shrinks too slowly.", your_distance_to_minimum=error, bound=bound)


@gradient_descent.claim("divergence")
def test_diverges_past_two_over_l():
    """On a quadratic it converges for a step just below 2/L, and diverges just above."""
    H, centre, w = np.diag([1.0, 10.0]), np.zeros(2), np.ones(2)
    for step in (0.19, 0.21, 0.4):
        found = gradient_descent(partial(quadratic, H=H, centre=centre), w, step, 20, 0.0)
        expect_close(found, after(20, w, step, H, centre), "your point", "after 20 steps")


@gradient_descent.claim("in-scikit-learn")
def test_descent_reaches_sklearns_minimum():
    """On real data, steps of 1/L reach the minimum of scikit-learn's logistic regression."""
    objective, L, w = tumours()
    found = gradient_descent(objective, w, float(1 / L), 100, 1e-3)
    expect_minimum(lambda w: objective(w)[0], found, tumour_weights())


@gradient_descent.claim("cost", edge=True)
def test_calls_are_linear_in_steps():
    """The objective is called at most three times for each point visited, whatever d is."""
    spy, max_iter = Spy(ripples), 12
    gradient_descent(spy, np.full(6, 0.5), 0.05, max_iter, 0.0)
    allowed = 3 * (max_iter + 1)
    expect_at_most("There are too many calls.", your_calls=len(spy.calls), allowed=allowed)


@gradient_descent.claim("when-to-stop", inputs=idle_runs, examples=8, edge=True)
def test_may_take_no_step(objective, w, step, max_iter, tolerance):
    """With max_iter = 0, or a start that is good enough, the start is returned."""
    found = gradient_descent(objective, w, step, max_iter, tolerance)
    expect_close(found, w, "your point", "the start")


@gradient_descent.claim("the-update", inputs=integer_runs, examples=4, edge=True)
def test_integer_start(objective, w, step, max_iter, tolerance, H, centre):
    """A start that holds integers is not kept whole."""
    found = gradient_descent(objective, w, step, max_iter, tolerance)
    expect_point(found, max_iter, w, step, H, centre)


@gradient_descent.claim("when-to-stop", examples=3, edge=True)
def test_no_hidden_threshold(objective, w, step, max_iter, tolerance, H, centre):
    """Tiny steps do not stop it, and huge ones are not clipped."""
    for unit in (1e-14, 1e9):
        rescaled = partial(objective, centre=unit * centre)
        found = gradient_descent(rescaled, unit * w, step, max_iter, tolerance)
        expect_point(found, max_iter, unit * w, step, H, unit * centre)


@gradient_descent.claim("when-to-stop", edge=True)
def test_stops_at_the_tolerance():
    """A gradient whose norm equals the tolerance is small enough."""
    for tolerance in (2.5, 2.0):  # The first call tells this mistake from stopping late.
        found = gradient_descent(parabola(1.0), np.array([8.0]), 0.5, 5, tolerance)
        expect_close(found, [2.0], "your point", "after 2 steps")


@least_squares_descent.claim("the-update")
def test_iterates_match_closed_form(X, y, step, max_iter):
    """The weights are those of exactly max_iter steps from zero."""
    expect_descent_weights(X, y, step, max_iter)


@least_squares_descent.claim("the-rate")
def test_reaches_least_squares():
    """On real data, steps of 1/L reach scikit-learn's least-squares weights."""
    X, y = datasets.regression(rows=40)
    X = X[:, :4]
    found = least_squares_descent(X, y, float(norm(X, 2) ** -2), 120)
    expect_close(found, sklearn_least_squares(X, y), "your weights", "scikit-learn's")


@least_squares_descent.claim("the-update", inputs=extreme_regressions, examples=10, edge=True)
def test_no_steps_and_tiny_targets(X, y, step, max_iter):
    """With max_iter = 0 the weights are zero, and tiny targets do not stop it early."""
    expect_descent_weights(X, y, step, max_iter)


@least_squares_descent.claim("cost", edge=True)
def test_no_square_array():
    """No d by d array is built when d is large, and no n by n array when n is."""
    for n, d in [(3, 800), (800, 3)]:
        expect_descent_weights(*long_and_thin(n, d))
        peak, square = least_squares_descent.peak_bytes(*long_and_thin(n, d)), 8 * 800**2
        summary = "The call holds far more memory than the data needs."
        expect(peak < square / 4, summary, your_peak_bytes=peak, bytes_of_a_square_array=square)


@backtrack.claim("backtracking")
def test_first_step_that_is_enough(objective, w, step, limit):
    """On a quadratic, it halves the step until it no longer passes the lowest point of the line."""
    expect_step(objective, w, step, halved_to(step, limit))


@backtrack.claim("backtracking")
def test_step_is_never_far_below_one_over_l():
    """On real data the step is the first that is enough, and so is at least 1/(2L)."""
    objective, L, w = tumours()
    for step in (1.0, 7.0):
        found = backtrack(objective, w, step)
        expect_at_most("The step is too short.", half_of_one_over_L=0.5 / L, your_step=found)
        expect_step(objective, w, step, first_that_passes(objective, w, step))


@backtrack.claim("backtracking")
def test_search_without_convexity():
    """On a wavy function too, it is the first step that is enough."""
    for start in (1.5, 1.0, -2.0):
        w = np.array([start, 0.1])
        expect_step(ripples, w, 6.0, first_that_passes(ripples, w, 6.0))


@backtrack.claim("backtracking", edge=True)
def test_equality_is_enough():
    """A step that meets the bound exactly is accepted, as is any step at a minimum."""
    objective = parabola(4.0)
    expect_step(objective, np.ones(1), 1.0, 0.25)
    expect_step(objective, np.zeros(1), 3.0, 3.0)


@backtrack.claim("backtracking", edge=True)
def test_nan_is_rejected():
    """A trial point at which the value is NaN is rejected."""
    expect_step(barrier, np.array([2.0]), 24.0, 1.5)


@backtrack.claim("backtracking", edge=True)
def test_search_in_any_units():
    """It halves as often as it must, for an objective in any units."""
    for curvature, step in [(3e35, 1.0), (3e-15, 1e17)]:
        expect_step(parabola(curvature), np.ones(1), step, halved_to(step, 1 / curvature))


@minimize.claim("letting-the-step-grow")
def test_follows_backtracked_steps(objective, w, max_iter, tolerance, end):
    """Each search starts from twice the last step taken, and the first from 1."""
    expect_close(minimize(objective, w, max_iter, tolerance), end, "your point")


@minimize.claim("when-to-stop", inputs=adaptive_stopping_runs, examples=12)
def test_stops_like_gradient_descent(objective, w, max_iter, tolerance, end):
    """It returns the first point at which the gradient's norm is within the tolerance."""
    expect_close(minimize(objective, w, max_iter, tolerance), end, "your point")


@minimize.claim("letting-the-step-grow")
def test_needs_no_step_size():
    """On real data it reaches scikit-learn's minimum, whatever the units of the objective."""
    objective, _, w = tumours()
    for unit in (1e-5, 1e3):
        found = minimize(partial(in_units, objective=objective, unit=unit), w, 40, 1e-2 * unit)
        expect_minimum(lambda w: objective(w)[0], found, tumour_weights())


@minimize.claim("when-to-stop", edge=True)
def test_integer_start_or_no_step():
    """It copes with a start that holds integers, and takes no step when none is due."""
    objective, w = parabola(3.0), np.array([2])
    for max_iter, tolerance, end in [(1, 0.0, 0.5), (0, 0.0, 2.0), (3, 7.0, 2.0), (3, 6.0, 2.0)]:
        expect_close(minimize(objective, w, max_iter, tolerance), [end], "your point")


@minimize.claim("letting-the-step-grow", edge=True)
def test_no_hidden_limits():
    """The step grows and shrinks without limit, and tiny moves do not stop it."""
    for objective, start, max_iter, end in [
        (incline, 0.0, 50, 1 - 2.0**50),
        (parabola(3 * 2.0**100), 16.0, 2, 1.0),
        (parabola(3.0), 16e-15, 2, 1e-15),
    ]:
        found = minimize(objective, np.array([start]), max_iter, 0.0)
        expect_close(found, [end], "your point", scale=abs(end))


@minimize.claim("backtracking", edge=True)
def test_never_steps_to_nan():
    """It does not step to a point at which the value is NaN."""
    objective = partial(in_units, objective=barrier, unit=24.0)
    expect_close(minimize(objective, np.array([2.0]), 1, 0.0), [1.25], "your point")
