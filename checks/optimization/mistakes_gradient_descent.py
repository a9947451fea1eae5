from functools import partial

import numpy as np
from numpy.linalg import norm

from mlkata.kit import Spy, close, numeric_gradient

from .test_gradient_descent import (
    backtrack,
    barrier,
    by_svd,
    first_that_passes,
    gradient_descent,
    in_units,
    incline,
    least_squares_descent,
    long_and_thin,
    minimize,
    parabola,
    ripples,
)


def walk(objective, w, step, max_iter, tolerance, size=norm, late=False):
    """Descent that measures the gradient by `size`, and if `late` steps before it looks."""
    for _ in range(max_iter):
        gradient = objective(w)[1]
        if size(gradient) <= tolerance:
            return w - late * step * gradient
        w = w - step * gradient
    return w


def with_gradient(gradient):
    return lambda w: (None, gradient(w))


@gradient_descent.mistake("the-update")
def steps_uphill(objective, w, step, max_iter, tolerance):
    """You add the gradient, which points uphill. Subtract it."""
    return walk(objective, w, -step, max_iter, tolerance)


@gradient_descent.mistake("the-update")
def steps_off_by_one(objective, w, step, max_iter, tolerance):
    """You take one step too many or too few. range(max_iter) runs exactly max_iter times."""
    return walk(objective, w, step, max_iter - 1, tolerance)


steps_off_by_one.also(lambda f, w, step, max_iter, limit: walk(f, w, step, max_iter + 1, limit))


@gradient_descent.mistake("the-update")
def only_one_step(objective, w, step, max_iter, tolerance):
    """Only one step counts. Return after the loop, and start each step from the last point."""
    return walk(objective, w, step, min(max_iter, 1), tolerance)


@gradient_descent.mistake("the-update")
def gradient_not_updated(objective, w, step, max_iter, tolerance):
    """Every step uses the gradient at the start. Call objective again at each new point."""
    return walk(lambda _: objective(w), w, step, max_iter, tolerance)


@gradient_descent.mistake("when-to-stop")
def tolerance_ignored(objective, w, step, max_iter, tolerance):
    """You always take max_iter steps. Stop as soon as the gradient's norm is within tolerance."""
    return walk(objective, w, step, max_iter, 0)


@gradient_descent.mistake("when-to-stop")
def tests_after_stepping(objective, w, step, max_iter, tolerance):
    """You take one more step after the gradient is small enough. Test first, and then step."""
    return walk(objective, w, step, max_iter, tolerance, late=True)


@gradient_descent.mistake("when-to-stop")
def wrong_measure_of_gradient(objective, w, step, max_iter, tolerance):
    """You compare something else with the tolerance. Use the gradient's Euclidean norm, not its
    square, its largest entry or the length of the step.
    """
    return walk(objective, w, step, max_iter, tolerance, lambda g: g @ g)


wrong_measure_of_gradient.also(partial(walk, size=lambda g: abs(g).max()))
wrong_measure_of_gradient.also(
    lambda f, w, step, max_iter, limit: walk(f, w, step, max_iter, limit / step)
)


@gradient_descent.mistake("the-update")
def updated_in_place(objective, w, step, max_iter, tolerance):
    """You update w in place, which cannot work if it holds integers. Write w = w - ..., which
    makes a new array of floats and leaves the caller's alone.
    """
    for _ in range(max_iter):
        w -= walk(objective, w, -step, 1, tolerance) - w
    return w


@updated_in_place.also
def entries_truncated(objective, w, step, max_iter, tolerance):
    for _ in range(max_iter):
        w[:] = walk(objective, w, step, 1, tolerance)
    return w


def halvings(unit):
    """Where three steps that should each halve the point end, as a share of the start."""
    return gradient_descent(parabola(1.0), np.array([unit]), 0.5, 3, 0.0)[0] / unit


def stops_only_when_tiny():
    return close(halvings(1.0), 1 / 8) and halvings(1e-14) > 0.2


@gradient_descent.mistake("when-to-stop", symptom=stops_only_when_tiny)
def stops_when_little_changes(objective, w, step, max_iter, tolerance):
    """You also stop when the gradient, the step or the change in value is tiny, as np.allclose
    would. In small units that is far too early: let the tolerance alone decide.
    """
    return walk(objective, w, step, max_iter, max(tolerance, 1e-10))


@gradient_descent.mistake("when-to-stop")
def equal_norm_not_enough(objective, w, step, max_iter, tolerance):
    """You go on when the gradient's norm equals the tolerance. Use <=, not <."""
    return walk(objective, w, step, max_iter, np.nextafter(tolerance, -1))


def stops_only_when_diverging():
    end = gradient_descent(parabola(1.0), np.ones(1), 3.0, 4, 0.0)[0]  # 1, -2, 4, -8, 16
    return close(halvings(1.0), 1 / 8) and end in {1, -2}


@gradient_descent.mistake("divergence", symptom=stops_only_when_diverging)
def stops_when_value_rises(objective, w, step, max_iter, tolerance):
    """You stop when the value rises, or return the best point. Go on, and return the last."""
    points = [walk(objective, w, step, t, tolerance) for t in range(max_iter, -1, -1)]
    return min(points, key=lambda point: objective(point)[0])


def calls_grow_with_d():
    few, many = Spy(ripples), Spy(ripples)
    for spy, d in [(few, 1), (many, 6)]:
        gradient_descent(spy, np.ones(d), 0.1, 2, 0.0)
    return len(many.calls) >= len(few.calls) + 10


@gradient_descent.mistake("cost", symptom=calls_grow_with_d)
def one_call_for_each_entry(objective, w, step, max_iter, tolerance):
    """You call objective for every entry of w. One call gives the whole gradient, and all the
    entries then move together.
    """
    measured = with_gradient(partial(numeric_gradient, lambda point: objective(point)[0]))
    return walk(measured, w, step, max_iter, tolerance)


@least_squares_descent.mistake("the-update")
def residual_sign_flipped(X, y, step, max_iter):
    """The weights move uphill. Subtract the gradient, whose residual is Xw - y."""
    return by_svd(X, y, -step, max_iter)


@least_squares_descent.mistake("the-update")
def gradient_rescaled(X, y, step, max_iter):
    """The gradient is doubled or averaged. It is X.T @ (Xw - y), with no 2 and no 1/n."""
    return by_svd(X, y, step / len(y), max_iter)


gradient_rescaled.also(lambda X, y, step, max_iter: by_svd(X, y, 2 * step, max_iter))
gradient_rescaled.also(lambda X, y, step, max_iter: by_svd(X, y, 2 * step / len(y), max_iter))


@least_squares_descent.mistake("the-update")
def updates_are_sequential(X, y, step, max_iter):
    """Later weights see the earlier ones already moved. Compute the whole gradient before you
    change w, and remember that new = w makes no copy.
    """
    w = np.zeros(X.shape[1])
    for j in list(range(len(w))) * max_iter:
        w[j] -= step * X[:, j] @ (X @ w - y)
    return w


@least_squares_descent.mistake("the-update")
def gradient_never_reset(X, y, step, max_iter):
    """The gradients of earlier steps pile up. Start the sum from zero at every step."""
    w = total = np.zeros(X.shape[1])
    for _ in range(max_iter):
        total = total + (X @ w - y) @ X
        w = w - step * total
    return w


@least_squares_descent.mistake("the-update")
def first_weight_stepped_twice(X, y, step, max_iter):
    """The first weight moves twice in each step. An intercept needs no update of its own."""
    steps = np.append(2 * step, np.full(X.shape[1] - 1, step))
    return walk(with_gradient(lambda w: (X @ w - y) @ X), 0 * steps, steps, max_iter, 0)


@least_squares_descent.mistake("the-update")
def jumps_to_the_minimum(X, y, step, max_iter):
    """You return the least-squares solution. Return the weights after max_iter steps."""
    return np.linalg.lstsq(X, y)[0]


def stops_only_for_tiny_targets():
    X, y = np.ones((1, 1)), np.ones(1)
    ordinary, tiny = (least_squares_descent(X, unit * y, 0.5, 3)[0] / unit for unit in (1, 1e-14))
    return close(ordinary, 7 / 8) and tiny < 0.8


@least_squares_descent.mistake("the-update", symptom=stops_only_for_tiny_targets)
def tolerance_of_your_own(X, y, step, max_iter):
    """You stop when the gradient or the step is tiny. Take all max_iter steps: if you call
    gradient_descent, pass a tolerance of 0.
    """
    gradient = with_gradient(lambda w: (X @ w - y) @ X)
    return walk(gradient, np.zeros(X.shape[1]), step, max_iter, 1e-8)


def right_but_quadratic_in_size():
    problems = long_and_thin(3, 400), long_and_thin(400, 3)
    is_right = all(close(least_squares_descent(*each), by_svd(*each)) for each in problems)
    peak = max(least_squares_descent.peak_bytes(*each) for each in problems)
    return is_right and peak >= 8 * 400**2


@least_squares_descent.mistake("cost", symptom=right_but_quadratic_in_size)
def square_array(X, y, step, max_iter):
    """You form X.T @ X or X @ X.T. Python reads X.T @ X @ w from the left, so bracket it as
    X.T @ (X @ w).
    """
    gradient = with_gradient(lambda w: X.T @ X @ w - X.T @ y)
    return walk(gradient, np.zeros(X.shape[1]), step, max_iter, 0)


def halved(objective, w, step, is_enough, limit=200):
    """Halve until is_enough(drop in value, step, gradient)."""
    value, gradient = objective(w)
    for _ in range(limit):
        if is_enough(value - objective(w - step * gradient)[0], step, gradient):
            break
        step /= 2
    return step


def enough(drop, a, g):
    return drop >= a / 2 * (g @ g)


@backtrack.mistake("backtracking")
def any_decrease_accepted(objective, w, step):
    """You accept almost any decrease. The value must fall by at least a / 2 * ||g||^2."""
    return halved(objective, w, step, lambda drop, a, g: drop > 0)


any_decrease_accepted.also(partial(halved, is_enough=lambda drop, a, g: drop >= 0))


@backtrack.mistake("backtracking")
def increase_accepted(objective, w, step):
    """You add a / 2 * ||g||^2 to f(w), which lets the value rise. Subtract it."""
    return first_that_passes(objective, w, step, share=-0.5)


@backtrack.mistake("backtracking")
def norm_not_squared(objective, w, step):
    """The required drop uses the norm of the gradient. It should use its square."""
    return halved(objective, w, step, lambda drop, a, g: drop >= a / 2 * norm(g))


@backtrack.mistake("backtracking")
def halves_at_most_once(objective, w, step):
    """You halve at most once. Use a loop, and test each new step."""
    return halved(objective, w, step, enough, limit=1)


@backtrack.mistake("backtracking")
def halves_once_too_often(objective, w, step):
    """You halve once too often. Test the given step first, and return the step that passed."""
    return first_that_passes(objective, w, step) / 2


halves_once_too_often.also(lambda objective, w, step: first_that_passes(objective, w, step / 2))


@backtrack.mistake("backtracking")
def equality_rejected(objective, w, step):
    """You reject a step that meets the bound exactly. At a minimum no step would ever pass."""
    return halved(objective, w, step, lambda drop, a, g: drop > a / 2 * (g @ g))


def accepts_only_nan_wrongly():
    w = np.array([2.0])
    return backtrack(barrier, w, 3.0) == 1.5 and backtrack(barrier, w, 24.0) == 24


@backtrack.mistake("backtracking", symptom=accepts_only_nan_wrongly)
def nan_accepted(objective, w, step):
    """You accept a trial value of NaN, because NaN > bound is false. Go on halving until
    value <= bound is true.
    """
    return halved(objective, w, step, lambda drop, a, g: not drop < a / 2 * (g @ g))


def gives_up_on_steep_bowls():
    mild, steep = (backtrack(parabola(L), np.ones(1), 1.0) for L in (100.0, 3e35))
    return mild == 1 / 128 and 1e-34 < steep < 1e-3


@backtrack.mistake("backtracking", symptom=gives_up_on_steep_bowls)
def search_cut_short(objective, w, step):
    """You give up after a fixed number of halvings, or at a fixed small step. A steep objective
    needs a step that is smaller still.
    """
    return halved(objective, w, step, enough, limit=50)


def lenient_only_in_tiny_units():
    ordinary, tiny = (
        backtrack(parabola(3 * unit), np.ones(1), 1 / unit) * unit for unit in (1, 1e-16)
    )
    return ordinary == 0.25 and tiny > 0.4


@backtrack.mistake("backtracking", symptom=lenient_only_in_tiny_units)
def slack_in_the_test(objective, w, step):
    """You allow a small constant for rounding, or skip the search when the gradient is tiny. In
    small units that lets a bad step through, so use the test exactly as it is written.
    """
    return halved(objective, w, step, lambda drop, a, g: enough(drop + 1e-12, a, g))


def adapt(objective, w, max_iter, tolerance, restart=lambda step: 2 * step, trial=1.0, late=False):
    for _ in range(max_iter):
        gradient = objective(w)[1]
        step = halved(objective, w, trial, enough)
        if norm(gradient) <= tolerance:
            return w - late * step * gradient
        w, trial = w - step * gradient, restart(step)
    return w


@minimize.mistake("letting-the-step-grow")
def step_never_grows(objective, w, max_iter, tolerance):
    """The step can never pass 1. Search at every point, starting from twice the last step."""
    return adapt(objective, w, max_iter, tolerance, lambda step: step)


step_never_grows.also(partial(adapt, restart=lambda step: 1.0))


@step_never_grows.also
def searches_only_once(objective, w, max_iter, tolerance):
    return walk(objective, w, halved(objective, w, 1.0, enough), max_iter, tolerance)


@minimize.mistake("letting-the-step-grow")
def first_search_starts_at_two(objective, w, max_iter, tolerance):
    """You double before the first search, which should start from 1."""
    return adapt(objective, w, max_iter, tolerance, trial=2.0)


@minimize.mistake("letting-the-step-grow")
def doubled_before_moving(objective, w, max_iter, tolerance):
    """You move by twice the step that the search found. Move first, and then double."""
    trial = 1.0
    for _ in range(max_iter):
        trial = 2 * halved(objective, w, trial, enough)
        w = walk(objective, w, trial, 1, tolerance)
    return w


@minimize.mistake("when-to-stop")
def never_stops_early(objective, w, max_iter, tolerance):
    """You always take max_iter steps. Stop as soon as the gradient's norm is within tolerance."""
    return adapt(objective, w, max_iter, 0)


@minimize.mistake("when-to-stop")
def stops_one_step_late(objective, w, max_iter, tolerance):
    """You take one more step after the gradient is small enough. Test first, and then step."""
    return adapt(objective, w, max_iter, tolerance, late=True)


@minimize.mistake("when-to-stop")
def goes_on_at_equal_norm(objective, w, max_iter, tolerance):
    """You go on when the gradient's norm equals the tolerance. Use <=, not <."""
    return adapt(objective, w, max_iter, np.nextafter(tolerance, -1))


@minimize.mistake("when-to-stop")
def squared_norm_tested(objective, w, max_iter, tolerance):
    """You compare the square of the gradient's norm with the tolerance. Take its root."""
    return adapt(objective, w, max_iter, np.sqrt(tolerance))


def ends_at(end, objective, start, max_iter):
    return close(minimize(objective, np.array([start]), max_iter, 0.0), [end], scale=abs(end))


def right_in_ordinary_runs():
    return ends_at(-7.0, incline, 0.0, 3) and ends_at(1.0, parabola(3.0), 16.0, 2)


def wrong_only_at_extremes():
    return right_in_ordinary_runs() and not (
        ends_at(1 - 2.0**50, incline, 0.0, 50)
        and ends_at(1.0, parabola(3 * 2.0**100), 16.0, 2)
        and ends_at(1e-15, parabola(3.0), 16e-15, 2)
    )


@minimize.mistake("letting-the-step-grow", symptom=wrong_only_at_extremes)
def limit_of_your_own(objective, w, max_iter, tolerance):
    """You put a cap or a floor on the step, or stop when little changes. No such limit suits all
    units: let the search and the tolerance alone decide.
    """
    return adapt(objective, w, max_iter, tolerance, lambda step: min(2 * step, 1e6))


def steps_past_the_barrier():
    objective = partial(in_units, objective=barrier, unit=24.0)
    return right_in_ordinary_runs() and ends_at(-10.0, objective, 2.0, 1)


@minimize.mistake("backtracking", symptom=steps_past_the_barrier)
def search_accepts_nan(objective, w, max_iter, tolerance):
    """Your search accepts a trial value of NaN, because NaN > bound is false. Go on halving until
    value <= bound is true.
    """

    def nan_is_lowest(point):
        value, gradient = objective(point)
        return -np.inf if np.isnan(value) else value, gradient

    return adapt(nan_is_lowest, w, max_iter, tolerance)
