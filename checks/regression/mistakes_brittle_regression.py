import numpy as np

from mlkata.kit import close, is_minimum, oracle, samples

from .mistakes_robust_regression import still_to_go
from .test_brittle_regression import (
    fit_linf,
    fit_smooth_linf,
    linf_optimum,
    log_sum_exp,
    pairwise_lse,
    problems,
    smooth_error,
    smooth_linf_objective,
    smooth_optimum,
    smooth_slope,
    worst_error,
)
from .test_robust_regression import absolute_error, least_squares, sklearn_l1


def shifted_by(shift, z):
    return shift + np.log(np.exp(z - shift).sum())


@log_sum_exp.mistake("no-overflow")
def not_shifted(z):
    """You exponentiate z as it is, which overflows above 709. Subtract the largest entry first,
    and add it back after the logarithm.
    """
    return shifted_by(0, z)


@log_sum_exp.mistake("no-overflow")
def wrong_shift(z):
    """The shift is not the largest entry, so some inputs still overflow or underflow. Use max(z)
    itself, even when it is negative.
    """
    return shifted_by(max(0, z.max()), z)


wrong_shift.also(lambda z: shifted_by(np.abs(z).max(), z))
wrong_shift.also(lambda z: shifted_by(z.mean(), z))
wrong_shift.also(lambda z: shifted_by(z.min(), z))


@log_sum_exp.mistake("no-overflow")
def shift_not_added_back(z):
    """You subtract the largest entry, but do not add it back after the logarithm."""
    return pairwise_lse(z) - z.max()


@log_sum_exp.mistake("no-overflow")
def infinite_shift(z):
    """You subtract an infinite maximum, and inf - inf is NaN. Return such a maximum as it is."""
    return shifted_by(z.max(), z)


@log_sum_exp.mistake("no-overflow")
def any_infinity_decides(z):
    """You return early when any entry is infinite, but an entry of -inf merely adds 0 to the sum.
    Test only whether the largest entry is infinite.
    """
    return z.max() if np.isinf(z).any() else pairwise_lse(z)


any_infinity_decides.also(lambda z: -np.inf if z.min() == -np.inf else pairwise_lse(z))
any_infinity_decides.also(lambda z: np.inf if np.isinf(z).any() else pairwise_lse(z))


@log_sum_exp.mistake("log-sum-exp")
def mean_of_exponentials(z):
    """You average the exponentials. Add them up."""
    return pairwise_lse(z) - np.log(len(z))


def slightly_too_high():
    excess = [log_sum_exp(np.array([top])) - top for top in (0.0, 3.0)]
    return 1e-7 < excess[0] < 0.02 and close(excess[1], excess[0], 1e-9)


@log_sum_exp.mistake("no-overflow", symptom=slightly_too_high)
def logarithm_guarded(z):
    """A small constant guards your logarithm. After the shift the sum is at least 1, so it needs
    none.
    """
    return np.logaddexp(pairwise_lse(z), z.max() + np.log(1e-4))


def over(z, slopes, X, beta):
    """The smooth maximum of z, whose entries have these slopes in the residuals."""
    total = pairwise_lse(beta * z)
    return total / beta, X.T @ (slopes * np.exp(beta * z - total))


@smooth_linf_objective.mistake("the-smooth-objective")
def one_sign_only(w, X, y, beta):
    """Only errors of one sign count. The sum needs 2n terms: one for r and one for -r."""
    return over(X @ w - y, 1, X, beta)


one_sign_only.also(lambda w, X, y, beta: over(y - X @ w, -1, X, beta))


@smooth_linf_objective.mistake("the-smooth-objective")
def absolute_value_kept(w, X, y, beta):
    """You smooth the maximum of |r|, which keeps a kink at 0. Use both r and -r instead."""
    return over(np.abs(X @ w - y), np.sign(X @ w - y), X, beta)


@smooth_linf_objective.mistake("the-smooth-objective")
def not_divided_by_beta(w, X, y, beta):
    """The value is beta times too large. Divide the log-sum-exp by beta."""
    return beta * smooth_error(X, y, beta)(w), smooth_slope(w, X, y, beta)


not_divided_by_beta.also(
    lambda w, X, y, beta: (beta * smooth_error(X, y, beta)(w), beta * smooth_slope(w, X, y, beta))
)


@smooth_linf_objective.mistake("gradient")
def beta_left_in_gradient(w, X, y, beta):
    """The gradient is off by a factor of beta. The chain rule's beta cancels the 1/beta."""
    return smooth_error(X, y, beta)(w), beta * smooth_slope(w, X, y, beta)


beta_left_in_gradient.also(
    lambda w, X, y, beta: (smooth_error(X, y, beta)(w), smooth_slope(w, X, y, beta) / beta)
)


@smooth_linf_objective.mistake("gradient")
def shares_added(w, X, y, beta):
    """You add the shares of r and of -r. The term for -r has slope -1, so subtract its share."""
    r, value = X @ w - y, smooth_error(X, y, beta)(w)
    return value, X.T @ (np.exp(beta * (r - value)) + np.exp(beta * (-r - value)))


@smooth_linf_objective.mistake("no-overflow")
def raw_exponentials(w, X, y, beta):
    """An exponential overflows, because its exponent is shifted too little or not at all. Subtract
    the largest beta * |r| from every exponent, in the gradient as well as in the value.
    """
    up, down = np.exp(beta * (X @ w - y)), np.exp(beta * (y - X @ w))
    return np.log((up + down).sum()) / beta, X.T @ (up - down) / (up + down).sum()


raw_exponentials.also(
    lambda w, X, y, beta: (
        smooth_error(X, y, beta)(w),
        raw_exponentials.versions[0](w, X, y, beta)[1],
    )
)


@fit_smooth_linf.mistake("the-smooth-objective")
def start_returned(X, y, beta):
    """These are the least-squares weights. They are a good start, but not the minimiser."""
    return least_squares(X, y)


@fit_smooth_linf.mistake("the-smooth-objective")
def beta_ignored(X, y, beta):
    """The fit does not depend on beta: it is right only for beta = 1."""
    return smooth_optimum(X, y, 1.0)


def right_only_for_small_beta():
    X, y = np.ones((3, 1)), np.array([0.0, 0.0, 5.0])
    mild, sharp, sharper = (fit_smooth_linf(X, y, beta) for beta in (2.0, 400.0, 800.0))
    is_right = close(mild, smooth_optimum(X, y, 2.0), 1e-3)
    return is_right and close(sharp, sharper, 1e-9) and mild[0] < sharp[0] < 2.499


@fit_smooth_linf.mistake("no-overflow", symptom=right_only_for_small_beta)
def beta_capped(X, y, beta):
    """You cap beta, which changes the objective. With shifted exponents no beta overflows."""
    return smooth_optimum(X, y, min(beta, 50.0))


def solves_an_easy_problem():
    """Small steps arrive here, and a solver of some other objective does not."""
    X, y = np.full((10, 1), 8.0), np.repeat([-1.0, 1.0], [9, 1])
    w = fit_smooth_linf(X, y, 1.5)
    return is_minimum(smooth_error(X, y, 1.5), w, smooth_optimum(X, y, 1.5))


def smooth_nearly_there(X, y, beta):
    value, w = smooth_error(X, y, beta), fit_smooth_linf(X, y, beta)
    start = max(0 * w, least_squares(X, y), key=value)
    if not (share := still_to_go(value, w, smooth_optimum(X, y, beta), start)):
        return None
    return share < 1 and solves_an_easy_problem() and not right_only_for_small_beta()


@fit_smooth_linf.mistake("the-smooth-objective", symptom=smooth_nearly_there)
def smooth_stops_early(X, y, beta):
    """The weights are on their way to the minimum, but have not reached it. Small fixed steps are
    slow on this objective: give it and its gradient to scipy.optimize.minimize.
    """
    w = np.zeros(X.shape[1])
    for _ in range(100):
        w = w - 0.01 * smooth_slope(w, X, y, beta)
    return w


def minimises_worst_error(X, y, beta):
    return is_minimum(worst_error(X, y), fit_smooth_linf(X, y, beta), linf_optimum(X, y))


@fit_smooth_linf.mistake("the-price-of-smoothing", symptom=minimises_worst_error)
def exact_instead_of_smooth(X, y, beta):
    """You minimise the worst error itself. The smooth objective has a different minimiser."""
    return linf_optimum(X, y)


@fit_linf.mistake("the-worst-error")
def squared_error_minimised(X, y):
    """These are the least-squares weights, which minimise the sum of squares instead."""
    return least_squares(X, y)


def minimises_absolute_error(X, y):
    return is_minimum(absolute_error(X, y), fit_linf(X, y), sklearn_l1(X, y))


@fit_linf.mistake("a-linear-programme", symptom=minimises_absolute_error)
def one_bound_for_each_row(X, y):
    """You minimise the sum of the absolute errors. For the worst, all rows share one bound t."""
    return sklearn_l1(X, y)


@oracle
def best_without_negatives(X, y):
    from scipy.optimize import linprog

    rows = np.insert(np.vstack([X, -X]), 0, -1, axis=1)
    return linprog(np.arange(rows.shape[1]) == 0, rows, np.concatenate([y, -y])).x[1:]


def is_best_without_negatives(X, y):
    w = fit_linf(X, y)
    return w.min() > -1e-9 and is_minimum(worst_error(X, y), w, best_without_negatives(X, y))


@fit_linf.mistake("a-linear-programme", symptom=is_best_without_negatives)
def weights_kept_positive(X, y):
    """No weight is ever negative. linprog keeps every variable at or above 0 unless you pass
    bounds=(None, None).
    """
    return best_without_negatives(X, y)


def returns_the_bound_too():
    result = np.asarray(fit_linf.unchecked(np.ones((2, 1)), np.array([2.0, 8.0])), dtype=float)
    return result.shape == (2,) and close(np.sort(result), [3, 5])


@fit_linf.mistake("a-linear-programme", symptom=returns_the_bound_too)
def all_variables_returned(X, y):
    """You return every variable of the linear programme. Leave out the bound t."""
    w = linf_optimum(X, y)
    return np.append(w, worst_error(X, y)(w))


def always_slightly_above():
    cases = [(case["X"], case["y"]) for case in samples(problems, 12)]
    gaps = [
        (worst_error(X, y)(fit_linf(X, y)) - worst_error(X, y)(linf_optimum(X, y))) / abs(y).max()
        for X, y in cases
    ]
    return np.median(gaps) > 1e-6 and max(gaps) < 0.05


@fit_linf.mistake("the-price-of-smoothing", symptom=always_slightly_above)
def only_approximately_linf(X, y):
    """The worst error is near its minimum, but not near enough. A smoothed objective or a
    subgradient method only comes close: solve the linear programme.
    """
    return smooth_optimum(X, y, 50.0)
