from functools import partial

import numpy as np

from checks.shared import datasets
from checks.shared.linear import regression_data
from mlkata.kit import (
    Floats,
    Integer,
    Parts,
    Spy,
    expect_at_most,
    expect_close,
    expect_equal,
    learner,
    oracle,
)


def count_up(w):
    return w + 1


def scripted(errors, w):
    return errors[min(int(w[0]), len(errors) - 1)]  # w[0] is the number of the iterate.


def gradient_step(X, y, step, w):
    return w - step * X.T @ (X @ w - y)


def mean_squared_error(X, y, w):
    return np.mean((X @ w - y) ** 2)


def descents(draw):
    """The step is at most 1/L."""
    data = regression_data(draw)
    curvature = np.linalg.norm(data["X"], 2) ** 2
    draw.assume(curvature > 0.1)
    step = float(f"{draw.choice(0.6, 0.2) / curvature:.1g}")
    return {**data, "step": step, "steps": draw.size(1, 8)}


def spectra(draw):
    s = draw.uniform(0.2, 3, draw.size(1, 5))
    return {"s": s, "step": draw.choice(0.1, 0.05, 0.02), "t": draw.size(1, 12)}


def run_with(errors, w, patience, max_steps):
    functions = {"update": count_up, "error": partial(scripted, errors)}
    return {**functions, "w": w, "patience": patience, "max_steps": max_steps}


def runs(draw):
    """Errors that all differ, and drift downwards with setbacks."""
    max_steps = draw.size(1, 14)
    drift = np.arange(max_steps + 2) * draw.choice(3, 1, 0) + 3 * draw.rng.standard_normal(
        max_steps + 2
    )
    errors = 1.0 + np.argsort(np.argsort(-drift))
    return run_with(errors, np.r_[0, draw.array(draw.size(0, 2))], draw.size(1, 4), max_steps)


def awkward_runs(draw):
    max_steps = draw.size(0, 10)
    errors = draw.grid(max_steps + 2, low=-1, high=2) - np.arange(max_steps + 2) // 2
    unit = draw.choice(1, 2.0**-50, 2.0**50)
    return run_with(unit * errors, np.zeros(1), draw.size(1, 4), max_steps)


def closed_form(X, y, step, steps):
    """Every iterate from the singular value decomposition, without taking a step."""
    U, s, Vt = np.linalg.svd(X, full_matrices=False)
    terms = step * s * (U.T @ y) * (1 - step * s**2) ** np.arange(steps)[:, None]
    return np.vstack([np.zeros(len(s)), np.cumsum(terms, axis=0)]) @ Vt


def reached(s, step, t):
    """Gradient descent on a diagonal problem whose least-squares weights are all 1."""
    w = np.zeros(len(s))
    for _ in range(t):
        w = gradient_step(np.diag(s), s, step, w)
    return w


def outcome(update, error, w, patience, max_steps):
    """(best_w, best_t, steps taken), read off the whole run."""
    path = [w]
    for _ in range(max_steps):
        path.append(update(path[-1]))
    errors = np.array([error(iterate) for iterate in path])
    stalled = (t for t in range(max_steps) if t - errors[: t + 1].argmin() == patience)
    stop = next(stalled, max_steps)
    best = int(errors[: stop + 1].argmin())
    return path[best], best, stop


@oracle
def sklearn_least_squares(X, y):
    from sklearn.linear_model import LinearRegression

    return LinearRegression(fit_intercept=False).fit(X, y).coef_


@learner(inputs=descents, examples=20)
def descent_path(X, y, step, steps):
    return Floats(steps + 1, X.shape[1])


@learner(inputs=spectra, examples=20)
def shrinkage_factors(s, step, t):
    return Floats(len(s))


@learner(inputs=runs, examples=40)
def early_stop(update, error, w, patience, max_steps):
    return Parts(best_w=Floats(*w.shape), best_t=Integer())


def expect_path(X, y, step, steps):
    want = closed_form(X, y, step, steps)
    scale = np.abs(want).max() + step * np.abs(y).max()
    expect_close(descent_path(X, y, step, steps), want, "your path", scale=scale)


def expect_best(*arguments):
    (w, t), (best_w, best_t, stop) = early_stop(*arguments), outcome(*arguments)
    summary = f"Training should stop after step {stop}."
    expect_equal(t, best_t, "your best_t", summary=summary)
    expect_close(w, best_w, "your best_w", summary=summary)


def expect_steps(update, *others):
    spy = Spy(update)
    early_stop(spy, *others)
    expect_equal(len(spy.calls), outcome(update, *others)[2], "your calls of update")


@descent_path.claim("the-path-of-gradient-descent")
def test_iterates_match_closed_form(X, y, step, steps):
    """The path starts at 0, and every iterate matches the closed form."""
    expect_path(X, y, step, steps)


@descent_path.claim("like-ridge")
def test_norm_grows_with_time(X, y, step, steps):
    """With a step of at most 1/L the norm never falls, as when a ridge penalty is relaxed."""
    norms = np.linalg.norm(descent_path(X, y, step, steps), axis=1)
    expect_at_most("The norm falls.", norm_before=norms[:-1], norm_after=norms[1:])


@descent_path.claim("the-path-of-gradient-descent")
def test_ends_at_least_squares():
    """On real data a long path ends at scikit-learn's least-squares weights."""
    X, y = datasets.regression()
    X = X[:, :4]
    end = descent_path(X, y, 1 / np.linalg.norm(X, 2) ** 2, 150)[-1]
    expect_close(end, sklearn_least_squares(X, y), "your last iterate", "scikit-learn's weights")


@descent_path.claim("the-path-of-gradient-descent", examples=4, edge=True)
def test_extreme_paths(X, y, step):
    """It is right with no steps, with tiny targets, and with a step so large that it diverges."""
    expect_path(X, y, step, 0)
    expect_path(X, 1e-10 * y, step, 5)
    expect_path(X, y, 20 * step, 5)


@descent_path.claim("the-path-of-gradient-descent", edge=True)
def test_divergence_runs_its_course():
    """A diverging path is neither clipped nor cut short."""
    expect_path(np.array([[10.0]]), np.array([1.0]), 10.0, 12)


@shrinkage_factors.claim("the-path-of-gradient-descent")
def test_shares_match_descent(s, step, t):
    """Each factor is the share of its weight that t steps of gradient descent really reach."""
    expect_close(shrinkage_factors(s, step, t), reached(s, step, t), "your factors")


@shrinkage_factors.claim("like-ridge")
def test_close_to_ridge():
    """On real data each factor is 1 to 1.4 times that of ridge with lam = 1 / (step * t)."""
    s = np.linalg.svd(datasets.regression()[0], compute_uv=False)
    for t in (10, 200):
        ratios = shrinkage_factors(s, 1 / s[0] ** 2, t) * (1 + (s[0] / s) ** 2 / t)
        expect_close(ratios, 1.2, "your ratios to ridge", "within 0.2 of", 0.2, 1)


@shrinkage_factors.claim("the-path-of-gradient-descent", edge=True)
def test_extreme_factors():
    """It is right for t = 0, for a singular value of 0, and for steps that overshoot."""
    s = np.array([0.0, 1, 2, 2.5, 3])
    for t in (0, 1, 4, 7):
        expect_close(shrinkage_factors(s, 0.25, t), reached(s, 0.25, t), "your factors")


@early_stop.claim("patience")
def test_returns_best_iterate(update, error, w, patience, max_steps):
    """It returns the best iterate that was seen before the stop, and not the last."""
    expect_best(update, error, w, patience, max_steps)


@early_stop.claim("patience", examples=15)
def test_stops_on_time(update, error, w, patience, max_steps):
    """It takes no step after patience or max_steps has run out."""
    expect_steps(update, error, w, patience, max_steps)


@early_stop.claim("patience")
def test_improvement_restores_patience():
    """Setbacks count only in a row, the start can be the best, and so can the last step."""
    for errors in ([9, 10, 7, 8, 5, 6, 3, 1], [1, 5, 4, 3, 2, 0, 0, 0]):
        arguments = run_with(np.array(errors, dtype=float), np.zeros(1), 2, 6).values()
        expect_best(*arguments)
        expect_steps(*arguments)


@early_stop.claim("in-scikit-learn")
def test_stops_descent_on_real_data():
    """On real data it stops gradient descent at the best iterate."""
    X, y = datasets.regression()
    update = partial(gradient_step, X[:20], y[:20], 0.002)
    expect_best(update, partial(mean_squared_error, X[20:], y[20:]), np.zeros(10), 20, 150)


@early_stop.claim("patience", inputs=awkward_runs, examples=20, edge=True)
def test_ties_and_any_units(update, error, w, patience, max_steps):
    """An equal error is no improvement. Errors may have any sign and size."""
    expect_best(update, error, w, patience, max_steps)


@early_stop.claim("patience", edge=True)
def test_slight_gain_or_no_step():
    """Even the slightest gain is an improvement, and max_steps = 0 returns the start."""
    for errors, max_steps in [([3e-20, 1e-20], 4), ([1, 1 - 1e-10], 4), ([3.0, 1.0], 0)]:
        expect_best(*run_with(np.array(errors), np.zeros(1), 2, max_steps).values())
