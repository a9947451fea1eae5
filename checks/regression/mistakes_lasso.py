import numpy as np

from mlkata.kit import is_minimum, samples
from mlkata.kit.failure import Failure

from .test_lasso import (
    best_of_three,
    clear_zeros,
    correlated_problems,
    fit_lasso,
    lambda_max,
    objective,
    optimum,
    planted_problems,
    problems,
    small_weights,
    soft_threshold,
    threshold_for_zero,
)


@soft_threshold.mistake("soft-thresholding")
def absolute_value_misplaced(z, t):
    """The absolute value is in the wrong place. Take it of z alone, and then subtract t."""
    return np.sign(z) * np.abs(z - t)


@soft_threshold.mistake("soft-thresholding")
def hard_threshold(z, t):
    """Entries beyond t are kept whole, which is hard thresholding. They must also move by t."""
    return z * (np.abs(z) > t)


hard_threshold.also(lambda z, t: z * (np.abs(z) >= t))


@soft_threshold.mistake("soft-thresholding")
def sign_lost(z, t):
    """Negative entries are lost. They should move up by t and stay negative."""
    return np.abs(best_of_three(z, t))


sign_lost.also(lambda z, t: np.maximum(z - t, 0))


@soft_threshold.mistake("soft-thresholding")
def overshoots_zero(z, t):
    """Small entries move past zero. They must stop there."""
    return z - t * np.sign(z)


@soft_threshold.mistake("soft-thresholding")
def max_of_the_whole_array(z, t):
    """np.max gives the one largest entry, and takes your 0 for an axis. np.maximum compares each
    entry with 0.
    """
    return np.sign(z) * np.max(np.abs(z) - t, 0)


@soft_threshold.mistake("soft-thresholding")
def thresholded_twice(z, t):
    """Entries that have already moved are then set to 0. Test the original z in every case."""
    moved = best_of_three(z, t)
    return moved * (np.abs(moved) > t)


@soft_threshold.mistake("soft-thresholding")
def zero_over_zero(z, t):
    """You divide by |z|, which gives 0/0 where z is 0. np.sign needs no division."""
    return best_of_three(z, t) * z / z


zero_over_zero.also(lambda z, t: z * np.maximum(1 - t / np.abs(z), 0))


def takes_only_single_numbers():
    try:
        soft_threshold.unchecked(np.array([-2.0, 3.0]), 1.0)
    except Failure:
        return np.isclose(soft_threshold.unchecked(np.float64(3.0), 1.0), 2)
    return False


@soft_threshold.mistake("soft-thresholding", symptom=takes_only_single_numbers)
def written_for_one_number(z, t):
    """This works for one number, but z is an array. `if` and max take one number at a time: use
    np.where or np.maximum.
    """
    return np.array(shrunk(z, t))


@lambda_max.mistake("when-every-weight-is-zero")
def negative_correlations_ignored(X, y):
    """A negative correlation counts as much as a positive one. Take absolute values first."""
    return (y @ X).max()


negative_correlations_ignored.also(lambda X, y: abs((y @ X).max()))


@lambda_max.mistake("when-every-weight-is-zero")
def divided_by_n(X, y):
    """You divide by n, as scikit-learn's alpha does. Here the squared error is a sum."""
    return threshold_for_zero(X, y) / len(y)


@lambda_max.mistake("when-every-weight-is-zero")
def wrong_norm(X, y):
    """You combine all the correlations. Only the largest in size matters."""
    return np.linalg.norm(y @ X)


wrong_norm.also(lambda X, y: np.linalg.norm(y @ X, 1))


@lambda_max.mistake("objective")
def data_centred(X, y):
    """You centre the data, which suits a model with an intercept. This one has none."""
    return threshold_for_zero(X, y - y.mean())


def sweep(X, y, step, sweeps=200, distance=np.abs):
    """Coordinate descent with any rule for the new weight, given rho and the squared norm."""
    w = np.zeros(X.shape[1])
    for _ in range(sweeps):
        before = w.copy()
        for j, column in enumerate(X.T):
            w[j] = step(column @ (y - X @ w + column * w[j]), column @ column)
        if not distance(w - before).max() > 1e-9:
            break
    return w


def shrunk(z, t):
    return max(z - t, 0) + min(z + t, 0)


def gap(X, y, lam):
    """How far the learner's objective is above the minimum, as a share of f(0)."""
    value = objective(X, y, lam)
    return (value(fit_lasso(X, y, lam)) - value(optimum(X, y, lam))) / (y @ y / 2)


def cases_of(*inputs):
    return [(case["X"], case["y"], case["lam"]) for each in inputs for case in samples(each, 6)]


def small_where_zero_belongs():
    cases = cases_of(problems, planted_problems)
    stray = np.concatenate([fit_lasso(*case)[clear_zeros(*case)] for case in cases])
    if np.mean(stray != 0) <= 0.5:
        return False
    # Long steps hover far from 0, but they still find the weights that are not near it.
    w = fit_lasso(np.eye(3), np.array([4.0, -3, 0.25]), 1.0)
    return (np.allclose(w[:2], [3, -2]) and w[2] != 0) or np.median(
        [gap(*case) for case in cases]
    ) < 0.02


@fit_lasso.mistake("why-the-zeros-are-exact", symptom=small_where_zero_belongs)
def no_exact_zeros(X, y, lam):
    """Your weights are nearly optimal, but there are no exact zeros. A subgradient step or a
    smoothed penalty only hovers near 0: apply the soft threshold at each step instead.
    """
    w = np.zeros(X.shape[1])
    for step in 1 / (np.linalg.norm(X, 2) ** 2 * np.sqrt(np.arange(1, 300))):
        w -= step * (X.T @ (X @ w - y) + lam * np.sign(w))
    return w


no_exact_zeros.also(lambda X, y, lam: optimum(X, y, lam) + 1e-12)


def drops_only_small_weights():
    X, y, lam = small_weights()
    small, large = (fit_lasso(X, unit * y, unit * lam) for unit in (1, 1e5))
    return small[0] != 0 and small[1] == 0 and np.allclose(large, [2000, -9], rtol=1e-3)


@fit_lasso.mistake("why-the-zeros-are-exact", symptom=drops_only_small_weights)
def small_weights_rounded_to_zero(X, y, lam):
    """You set every weight below some size to 0, but a small weight can matter. The soft threshold
    alone makes the zeros exact.
    """
    w = optimum(X, y, lam)
    return w * (np.abs(w) > 1e-4)


def right_only_when_one_step_is_enough():
    X, y = 3 * np.eye(4, 3), np.array([4.0, -3, 0.25, 1])
    w = fit_lasso(X, y, 2.0)
    gaps = [gap(*case) for case in [*cases_of(problems, correlated_problems), small_weights()]]
    is_right = w[2] == 0 and is_minimum(objective(X, y, 2.0), w, optimum(X, y, 2.0))
    others = small_where_zero_belongs, drops_only_small_weights, stops_when_every_weight_falls
    return is_right and 1e-6 < max(gaps) < 0.3 and not any(other() for other in others)


@fit_lasso.mistake("coordinate-descent", symptom=right_only_when_one_step_is_enough)
def stops_too_early(X, y, lam):
    """The solver stops before it has converged. Correlated columns need many passes, each over
    every weight: go on until none moves, and compare with a copy of the old weights.
    """
    return sweep(X, y, lambda rho, size: shrunk(rho, lam) / size, sweeps=1)


stops_too_early.also(lambda X, y, lam: sweep(X, y, lambda r, size: shrunk(r, lam) / size, 15))


def stops_when_every_weight_falls():
    """Negating y negates the minimiser, but only one of the two is reached."""
    X = np.array([[2.0, 1], [1, 2]])
    rising, falling = (gap(X, sign * np.array([5.0, 7]), 1.0) for sign in (1, -1))
    return min(rising, falling) < 1e-6 and 1e-3 < max(rising, falling) < 0.5


@fit_lasso.mistake("coordinate-descent", symptom=stops_when_every_weight_falls)
def change_keeps_its_sign(X, y, lam):
    """The stopping test overlooks weights that move one way. Take the absolute value of each
    change before you look for the largest.
    """
    return sweep(X, y, lambda rho, size: shrunk(rho, lam) / size, distance=np.positive)


@fit_lasso.mistake("coordinate-descent")
def threshold_not_scaled(X, y, lam):
    """The threshold is not scaled with the step. If you divide by a column's squared norm, or by
    L, before thresholding, divide lam by it too.
    """
    return sweep(X, y, lambda rho, size: shrunk(rho / size, lam))


threshold_not_scaled.also(lambda X, y, lam: optimum(X, y, lam * np.linalg.norm(X, 2) ** 2))


def swings_back_to_zero():
    """With one column, every second sweep undoes the one before. With two, the swings are wild."""
    alone = fit_lasso(np.array([[2.0]]), np.array([3.0]), 0.01)
    pair = fit_lasso(np.array([[2.0, 1], [1, 3]]), np.array([3.0, -4]), 1.0)
    return np.allclose(alone, 0) and 0 < np.abs(pair).max() < 1.5


@fit_lasso.mistake("coordinate-descent", symptom=swings_back_to_zero)
def own_column_not_added_back(X, y, lam):
    """The residual still has w[j]'s own share taken out, so the weights swing to and fro. Add
    X[:, j] * w[j] back before you compute the new w[j].
    """
    w = np.zeros(X.shape[1])
    for _ in range(100):
        for j, column in enumerate(X.T):
            w[j] = shrunk(column @ (y - X @ w), lam) / (column @ column)
    return w


def divides_by_something_else():
    y = np.array([4.0, -3, 0.25])
    w, undivided = fit_lasso(2 * np.eye(3), y, 1.0), best_of_three(2 * y, 1.0)
    # In place of the squared norm 4: nothing, the norm, or n.
    return any(np.allclose(w, undivided / divisor) for divisor in (1, 2, 3))


@fit_lasso.mistake("coordinate-descent", symptom=divides_by_something_else)
def assumes_unit_columns(X, y, lam):
    """The coordinate step suits only columns of one fixed norm. Divide by the squared norm."""
    return sweep(X, y, lambda rho, size: shrunk(rho, lam), sweeps=20)


@fit_lasso.mistake("objective")
def lam_times_n(X, y, lam):
    """The penalty is n times too strong, as with scikit-learn's alpha. The error here is a sum."""
    return optimum(X, y, len(y) * lam)


@fit_lasso.mistake("objective")
def lam_off_by_two(X, y, lam):
    """The penalty is off by a factor of 2. The squared error has a 1/2 and the penalty has none."""
    return optimum(X, y, lam / 2)


lam_off_by_two.also(lambda X, y, lam: optimum(X, y, 2 * lam))


@fit_lasso.mistake("why-the-zeros-are-exact")
def ridge_formula(X, y, lam):
    """This is the closed form of ridge regression. The lasso has none, and needs a loop."""
    return np.linalg.solve(X.T @ X + lam * np.eye(X.shape[1]), X.T @ y)


@fit_lasso.mistake("coordinate-descent")
def thresholded_least_squares(X, y, lam):
    """You threshold the least-squares weights once. That is right only for orthonormal columns."""
    return best_of_three(np.linalg.lstsq(X, y)[0], lam)


@fit_lasso.mistake("objective")
def columns_rescaled(X, y, lam):
    """You rescale the columns before solving, which changes each weight's penalty. Use X as is."""
    norms = np.linalg.norm(X, axis=0)
    return optimum(X / norms, y, lam) / norms


def right_until_the_columns_are_large():
    y = np.array([4.0, -3, 0.25])
    if not np.allclose(fit_lasso(np.eye(3), y, 1.0), [3, -2, 0], atol=0.01):
        return False
    w = fit_lasso.unchecked(30 * (np.eye(3) + 1), y, 1.0)
    return not np.abs(w).max() < 1e6 and not divides_by_something_else()


@fit_lasso.mistake("proximal-gradient-descent", symptom=right_until_the_columns_are_large)
def steps_too_large(X, y, lam):
    """The steps overshoot, so the weights blow up. A step that moves all the weights at once is
    safe up to 1 / L, with L = np.linalg.norm(X, 2) ** 2. A coordinate step must see the newest w.
    """
    w = np.zeros(X.shape[1])
    for _ in range(200):
        z = w - 0.1 * X.T @ (X @ w - y)
        w = z - z.clip(-0.1 * lam, 0.1 * lam)
    return w


def climbs():
    X, y = np.array([[2.0]]), np.array([3.0])
    w = np.concatenate([fit_lasso.unchecked(X, sign * y, 1.0) * sign for sign in (1, -1)])
    return bool((w < -2).all())


@fit_lasso.mistake("proximal-gradient-descent", symptom=climbs)
def steps_uphill(X, y, lam):
    """The weights move away from the minimum. Subtract the error's gradient, X.T @ (Xw - y)."""
    w, step = np.zeros(X.shape[1]), 1 / np.linalg.norm(X, 2) ** 2
    for _ in range(30):
        w = best_of_three(w + step * X.T @ (X @ w - y), step * lam)
    return w
