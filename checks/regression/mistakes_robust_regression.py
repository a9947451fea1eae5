from functools import partial

import numpy as np

from mlkata.kit import close, is_minimum, oracle, samples

from .test_robust_regression import (
    absolute_error,
    best_vertex,
    cauchy,
    cauchy_objective,
    cauchy_slope,
    fit_huber,
    fit_l1,
    huber,
    huber_error,
    huber_objective,
    huber_optimum,
    huber_problems,
    huber_slope,
    l1_objective,
    l1_problems,
    least_squares,
    mostly_beyond_delta,
    patients,
    sklearn_l1,
)


def summed(loss, slope):
    """The objective that has this loss and this slope for each residual."""

    def objective(w, X, y, *delta):
        r = X @ w - y
        return loss(r, *delta).sum(), X.T @ slope(r, *delta)

    return objective


def pieces(inner, outer):
    return lambda r, delta: np.where(np.abs(r) <= delta, inner(r, delta), outer(r, delta))


def huber_with_tail(tail):
    return pieces(huber, tail)


@l1_objective.mistake("absolute-error")
def gradient_of_squared_error(w, X, y):
    """The gradient is that of the squared error. The slope of |r| is the sign of r, not r."""
    return summed(np.abs, np.positive)(w, X, y)


@l1_objective.mistake("absolute-error")
def sign_taken_last(w, X, y):
    """You take the sign of X.T @ r. Take each residual's sign first, and then multiply by X.T."""
    return absolute_error(X, y)(w), np.sign(X.T @ (X @ w - y))


@l1_objective.mistake("absolute-error")
def residuals_cancel(w, X, y):
    """Residuals of opposite sign cancel in your value. Take absolute values before you add."""
    return abs((X @ w - y).sum()), X.T @ np.sign(X @ w - y)


residuals_cancel.also(summed(np.positive, np.sign))


@l1_objective.mistake("absolute-error")
def zero_over_zero(w, X, y):
    """The slope r / |r| is 0/0 where a residual is 0. np.sign gives a valid slope there."""
    return summed(np.abs, lambda r: r / np.abs(r))(w, X, y)


@l1_objective.mistake("absolute-error")
def negative_residuals_have_no_slope(w, X, y):
    """A negative residual adds nothing to your gradient. Its slope is -1, as np.sign gives."""
    return summed(np.abs, lambda r: r > 0)(w, X, y)


def slope_fades_near_zero():
    huge, tiny = (l1_objective(np.array([r]), np.ones((1, 1)), np.zeros(1)) for r in (-1e6, -1e-12))
    return close(huge[1], [-1], 1e-3) and -0.99 < tiny[1][0] <= 0 and close(huge[0], 1e6)


@l1_objective.mistake("absolute-error", symptom=slope_fades_near_zero)
def kink_smoothed(w, X, y):
    """A small constant smooths the kink, so small residuals get a slope below 1 in size. Use
    np.sign, which needs no guard.
    """
    return summed(np.abs, lambda r: r / (np.abs(r) + 1e-8))(w, X, y)


def signed_huber(r, delta):
    return np.where(r <= delta, r**2 / 2, huber(r, delta))


@huber_objective.mistake("the-huber-loss")
def signed_residual_tested(w, X, y, delta):
    """You compare the signed residual with delta, so large negative ones count as small. Compare
    its absolute value.
    """
    return summed(signed_huber, np.minimum)(w, X, y, delta)


signed_residual_tested.also(summed(signed_huber, huber_slope))
signed_residual_tested.also(summed(huber, np.minimum))


@huber_objective.mistake("the-huber-loss")
def jump_at_delta(w, X, y, delta):
    """The straight piece has the wrong offset, so the loss jumps at delta. Both pieces must be
    delta^2 / 2 there.
    """
    return summed(huber_with_tail(lambda r, d: d * np.abs(r)), huber_slope)(w, X, y, delta)


for tail in (
    lambda r, delta: delta * np.abs(r) - delta / 2,
    lambda r, delta: delta * (np.abs(r) - delta),
    lambda r, delta: delta * (np.abs(r) + delta / 2),
    lambda r, delta: delta * (np.abs(r) - 0.5 * delta**2),
):
    jump_at_delta.also(summed(huber_with_tail(tail), huber_slope))

unit_slope = pieces(huber_slope, lambda r, delta: np.sign(r))


@huber_objective.mistake("the-huber-loss")
def tail_lacks_delta(w, X, y, delta):
    """Beyond delta your slope is 1 in size. It is delta, in the value and in the gradient."""
    return summed(huber, unit_slope)(w, X, y, delta)


for slope in (unit_slope, huber_slope):
    tail_lacks_delta.also(summed(huber_with_tail(lambda r, d: np.abs(r) - d / 2), slope))


@huber_objective.mistake("the-huber-loss")
def tail_loses_sign(w, X, y, delta):
    """The straight piece treats a negative residual as if it were positive, or the other way
    round. Its value uses |r|, and its slope is delta times the sign of r.
    """
    return summed(huber, pieces(huber_slope, lambda r, delta: delta))(w, X, y, delta)


tail_loses_sign.also(summed(huber_with_tail(lambda r, d: d * (r - d / 2)), huber_slope))


@huber_objective.mistake("the-huber-loss")
def slope_not_clipped(w, X, y, delta):
    """The gradient is that of the squared error. Clip each residual to [-delta, delta] first."""
    return summed(huber, lambda r, delta: r)(w, X, y, delta)


@huber_objective.mistake("the-huber-loss")
def square_not_halved(w, X, y, delta):
    """The quadratic piece lacks its factor 1/2."""
    return summed(pieces(lambda r, delta: r**2, huber), huber_slope)(w, X, y, delta)


square_not_halved.also(
    summed(pieces(lambda r, d: r**2, huber), pieces(lambda r, d: 2 * r, huber_slope))
)


@huber_objective.mistake("the-huber-loss")
def delta_ignored(w, X, y, delta):
    """The answer does not depend on delta: it is right only for delta = 1."""
    return summed(huber, huber_slope)(w, X, y, 1.0)


@huber_objective.mistake("the-huber-loss")
def square_compared_with_delta(w, X, y, delta):
    """You compare r^2 with delta to choose the piece. Compare |r| with delta."""
    r = X @ w - y
    loss = np.where(r**2 <= delta, r**2 / 2, delta * (np.abs(r) - delta / 2))
    return loss.sum(), X.T @ np.where(r**2 <= delta, r, delta * np.sign(r))


def counting_boundary(in_value, in_gradient):
    def weighted(part, times):
        return lambda r, delta: part(r, delta) * np.where(np.abs(r) == delta, times, 1)

    return summed(weighted(huber, in_value), weighted(huber_slope, in_gradient))


@huber_objective.mistake("the-huber-loss")
def boundary_miscounted(w, X, y, delta):
    """A residual of exactly delta falls in neither piece, or in both. Pair <= with >."""
    return counting_boundary(0, 0)(w, X, y, delta)


for times in ((2, 2), (1, 0), (0, 1)):
    boundary_miscounted.also(counting_boundary(*times))


@cauchy_objective.mistake("a-redescending-loss")
def delta_not_squared(w, X, y, delta):
    """You divide r^2 by delta. The whole of r/delta is squared."""
    loss, slope = (lambda r, d: d**2 / 2 * np.log1p(r**2 / d)), (lambda r, d: r / (1 + r**2 / d))
    return summed(loss, slope)(w, X, y, delta)


delta_not_squared.also(summed(cauchy, lambda r, delta: r / (1 + r**2 / delta)))


@cauchy_objective.mistake("a-redescending-loss")
def factor_in_front_missing(w, X, y, delta):
    """The value lacks the factor delta^2 in front of the logarithm."""
    return summed(lambda r, delta: cauchy(r, delta) / delta**2, cauchy_slope)(w, X, y, delta)


@factor_in_front_missing.also
def missing_from_both(w, X, y, delta):
    value, gradient = summed(cauchy, cauchy_slope)(w, X, y, delta)
    return value / delta**2, gradient / delta**2


@cauchy_objective.mistake("a-redescending-loss")
def inner_derivative_wrong(w, X, y, delta):
    """The slope is off by a power of delta. The derivative of (r/delta)^2 is 2r / delta^2, which
    cancels the whole factor in front.
    """
    return summed(cauchy, lambda r, delta: delta * cauchy_slope(r, delta))(w, X, y, delta)


inner_derivative_wrong.also(summed(cauchy, lambda r, delta: delta**2 * cauchy_slope(r, delta)))
inner_derivative_wrong.also(summed(cauchy, lambda r, delta: cauchy_slope(r, delta) / delta**2))


@cauchy_objective.mistake("a-redescending-loss")
def logarithm_of_the_sum(w, X, y, delta):
    """You add up the squares and take one logarithm. Each residual gets its own."""
    r = X @ w - y
    return cauchy(np.linalg.norm(r), delta), X.T @ cauchy_slope(r, delta)


@cauchy_objective.mistake("a-redescending-loss")
def one_miscounted(w, X, y, delta, constant=2):
    """The 1 inside the logarithm is added twice, or not at all. np.log1p(q) is np.log(1 + q)."""
    loss = delta**2 / 2 * np.log(constant + ((X @ w - y) / delta) ** 2)
    return loss.sum(), X.T @ cauchy_slope(X @ w - y, delta)


one_miscounted.also(partial(one_miscounted.versions[0], constant=0))


@fit_huber.mistake("influence")
def huber_is_least_squares(X, y, delta):
    """These are the least-squares weights. Rows beyond delta must count for less."""
    return least_squares(X, y)


@fit_huber.mistake("the-huber-loss")
def fit_ignores_delta(X, y, delta):
    """The fit does not depend on delta: it is right only for delta = 1."""
    return huber_optimum(X, y, 1.0)


def reweighted(X, y, trust, rounds, start=least_squares):
    w = start(X, y)
    for _ in range(rounds):
        weighted = X.T * trust(np.abs(X @ w - y))
        before, w = w, np.linalg.solve(weighted @ X, weighted @ y)
        if np.abs(w - before).max() < 1e-7:
            break
    return w


def zero_weights(X, y):
    return np.zeros(X.shape[1])


def huber_trust(delta):
    return lambda size: delta / np.maximum(size, delta)


@fit_huber.mistake("reweighted-least-squares")
def row_weights_squared(X, y, delta, start=least_squares):
    """The row weights are squared. If you scale the rows and call a least-squares solver, scale
    them by the square roots of the weights.
    """
    return reweighted(X, y, lambda size: huber_trust(delta)(size) ** 2, 200, start)


row_weights_squared.also(partial(row_weights_squared.versions[0], start=zero_weights))


@fit_huber.mistake("reweighted-least-squares")
def row_weights_not_capped(X, y, delta):
    """These weights minimise the absolute error. If you reweight, no row may get a weight above 1:
    divide delta by the larger of |r| and delta.
    """
    return best_vertex(X, y)


def outlier_pulls_with_one():
    """The first four rows lie within delta, so the weight is (2 + the outlier's pull) / 4."""
    return abs(fit_huber(np.ones((5, 1)), np.array([0.0, 0, 0, 2, 100]), 4.0)[0] - 0.75) < 1e-4


@fit_huber.mistake("reweighted-least-squares", symptom=outlier_pulls_with_one)
def row_weights_lack_delta(X, y, delta):
    """A row beyond delta gets the weight 1 / |r|. It should get delta / |r|."""
    return reweighted(X, y, lambda size: np.where(size <= delta, 1, 1 / size), 200)


def breaks_on_a_zero_residual(fit, *delta):
    exact = np.ones((1, 1)), np.array([2.0]), *delta
    breaks = fit.raises(*exact) or not np.isfinite(fit.unchecked(*exact)).all()
    return bool(breaks) and abs(fit(np.ones((2, 1)), np.array([1.0, 5.0]), *delta)[0] - 3) < 1e-6


@fit_huber.mistake(
    "reweighted-least-squares", symptom=lambda: breaks_on_a_zero_residual(fit_huber, 4.0)
)
def row_weight_is_zero_over_zero(X, y, delta):
    """You divide by a residual of 0. Dividing delta by the larger of |r| and delta gives the same
    row weights safely.
    """
    return reweighted(X, y, lambda size: np.minimum(size, delta) / size, 200)


def overshoots_on_large_columns():
    X, y = np.ones((3, 1)), np.array([1.0, 2, 100])
    if abs(fit_huber(X, y, 2.0)[0] - 2.5) > 0.01:
        return False
    w = fit_huber.unchecked(1e4 * X, y, 2.0)
    return not abs(w[0]) < 1


@fit_huber.mistake("the-huber-loss", symptom=overshoots_on_large_columns)
def step_size_fixed(X, y, delta):
    """The steps overshoot when X is large. A gradient step is safe up to 1 / L, with
    L = np.linalg.norm(X, 2) ** 2.
    """
    w = zero_weights(X, y)
    for _ in range(600):
        w -= 0.02 * X.T @ huber_slope(X @ w - y, delta)
    return w


def still_to_go(value, w, best, start):
    """The share of the way from `start` to the minimum that is left, or 0 if w has arrived."""
    left = value(w) - value(best)
    return 0 if is_minimum(value, w, best) else left / (value(start) - value(best) + 1e-9)


def huber_nearly_there():
    X, y = mostly_beyond_delta()
    shares = []
    for case in [*samples(huber_problems, 12), {"X": X, "y": y, "delta": 1.0}]:
        value, w = huber_error(**case), fit_huber(**case)
        start = max(0 * w, least_squares(case["X"], case["y"]), key=value)
        shares.append(still_to_go(value, w, huber_optimum(**case), start))
    # Both usual starts are optimal here, so only a solver of some other problem moves away.
    w = fit_huber(np.ones((5, 1)), np.array([6.0, 1, 1, -4, -4]), 2.0)
    return abs(w[0]) < 1e-6 and 0 < max(shares) < 0.9


@fit_huber.mistake("reweighted-least-squares", symptom=huber_nearly_there)
def huber_stops_early(X, y, delta):
    """The weights are on their way to the minimum, but have not reached it. Go on until they stop
    moving.
    """
    return reweighted(X, y, huber_trust(delta), 1)


huber_stops_early.also(lambda X, y, delta: reweighted(X, y, huber_trust(delta), 30))
huber_stops_early.also(lambda X, y, delta: reweighted(X, y, huber_trust(delta), 1, zero_weights))


@fit_l1.mistake("absolute-error")
def l1_is_least_squares(X, y):
    """These are the least-squares weights, which minimise the squared error instead."""
    return least_squares(X, y)


@oracle
def best_without_negatives(X, y):
    from scipy.optimize import linprog

    n, d = X.shape
    equations = np.hstack([X, np.eye(n), -np.eye(n)])
    return linprog(np.arange(d + 2 * n) >= d, A_eq=equations, b_eq=y).x[:d]


def is_best_without_negatives(X, y):
    w = fit_l1(X, y)
    return w.min() > -1e-9 and is_minimum(absolute_error(X, y), w, best_without_negatives(X, y))


@fit_l1.mistake("a-linear-programme", symptom=is_best_without_negatives)
def weights_kept_positive(X, y):
    """No weight is ever negative. linprog keeps every variable at or above 0 unless you pass
    bounds=(None, None).
    """
    return best_without_negatives(X, y)


def returns_errors_too():
    X, y = np.ones((3, 1)), np.array([1.0, 2, 100])
    result = np.asarray(fit_l1.unchecked(X, y), dtype=float)
    # The weight is 2 and the largest error 98, wherever the programme keeps them.
    holds_both = np.isclose(result, 2).any() and np.isclose(result, 98).any()
    return result.ndim == 1 and len(result) > 3 and holds_both


@fit_l1.mistake("a-linear-programme", symptom=returns_errors_too)
def all_variables_returned(X, y):
    """You return every variable of the linear programme. Only d of them are the weights."""
    w = best_vertex(X, y)
    return np.append(w, np.abs(X @ w - y))


@fit_l1.mistake("reweighted-least-squares")
def l1_row_weights_squared(X, y):
    """The row weights are squared. If you scale the rows and call a least-squares solver, scale
    them by the square roots of the weights.
    """
    w = least_squares(X, y)
    for _ in range(30):
        size = np.maximum(np.abs(X @ w - y), 1e-8)
        w = least_squares(X / size[:, None], y / size)
    return w


@fit_l1.mistake("reweighted-least-squares", symptom=lambda: breaks_on_a_zero_residual(fit_l1))
def divided_by_zero_residual(X, y):
    """You divide by a residual of 0, and the best fit always has some. Count sizes below 1e-8 as
    1e-8, with np.maximum.
    """
    return reweighted(X, y, np.reciprocal, 100)


def l1_nearly_there():
    cases = [(case["X"], case["y"], best_vertex(**case)) for case in samples(l1_problems, 12)]
    shares = [
        still_to_go(absolute_error(X, y), fit_l1(X, y), best, least_squares(X, y))
        for X, y, best in [*cases, (*patients(), sklearn_l1(*patients()))]
    ]
    # Where least squares is itself very near the minimum, a solver may end up further away.
    return max(shares) > 0 and sorted(shares)[-2] < 0.9


@fit_l1.mistake("reweighted-least-squares", symptom=l1_nearly_there)
def only_approximately_l1(X, y):
    """The weights are near a minimiser, but not near enough. The solver stops early, stalls at the
    kinks as minimize does, or rounds them off too much. Reweight for longer with less smoothing
    (np.allclose stops too soon here), or use linprog.
    """
    return reweighted(X, y, huber_trust(1e-8), 10)


only_approximately_l1.also(lambda X, y: reweighted(X, y, huber_trust(0.01), 60))
