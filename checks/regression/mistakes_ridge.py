import numpy as np

from mlkata.kit.failure import Failure

from .test_ridge import by_svd, definition, fit_ridge, ridge_objective


def slope(w, X, y, lam):
    return X.T @ (X @ w - y) + lam * w


@ridge_objective.mistake("gradient")
def penalty_gradient_doubled(w, X, y, lam):
    """The penalty's gradient is doubled. Its factor 1/2 cancels the exponent."""
    return definition(w, X, y, lam), slope(w, X, y, 2 * lam)


@ridge_objective.mistake("gradient")
def penalty_gradient_halved(w, X, y, lam):
    """The penalty's gradient keeps its 1/2. Differentiating the square cancels it."""
    return definition(w, X, y, lam), slope(w, X, y, lam / 2)


@ridge_objective.mistake("gradient")
def penalty_gradient_missing(w, X, y, lam):
    """The gradient leaves out the penalty. Each term of the value adds its own gradient."""
    return definition(w, X, y, lam), slope(w, X, y, 0)


@ridge_objective.mistake("gradient")
def penalty_gradient_without_lam(w, X, y, lam):
    """The penalty's gradient is not multiplied by lam."""
    return definition(w, X, y, lam), slope(w, X, y, 1)


@ridge_objective.mistake("gradient")
def penalty_gradient_summed(w, X, y, lam):
    """You add the same number to every entry of the gradient. Entry j gets lam * w[j]."""
    return definition(w, X, y, lam), slope(w, X, y, 0) + lam * w.sum()


penalty_gradient_summed.also(
    lambda w, X, y, lam: (definition(w, X, y, lam), slope(w, X, y, 0) + lam * np.linalg.norm(w))
)
penalty_gradient_summed.also(
    lambda w, X, y, lam: (definition(w, X, y, lam), slope(w, X, y, 0) + lam)
)


@ridge_objective.mistake("gradient")
def error_gradient_doubled(w, X, y, lam):
    """The squared error's gradient is doubled. Its factor 1/2 cancels the exponent."""
    return definition(w, X, y, lam), 2 * slope(w, X, y, lam / 2)


@ridge_objective.mistake("gradient")
def residual_sign_flipped(w, X, y, lam):
    """The error's gradient has the wrong sign. It uses Xw - y, not y - Xw."""
    return definition(w, X, y, lam), -slope(w, X, y, -lam)


@ridge_objective.mistake("objective")
def penalty_not_halved(w, X, y, lam):
    """The penalty lacks its factor 1/2. It is lam/2 times the squared norm."""
    return definition(w, X, y, 2 * lam), slope(w, X, y, 2 * lam)


penalty_not_halved.also(lambda w, X, y, lam: (definition(w, X, y, 2 * lam), slope(w, X, y, lam)))


@ridge_objective.mistake("objective")
def error_not_halved(w, X, y, lam):
    """The squared error lacks its factor 1/2."""
    return 2 * definition(w, X, y, lam / 2), 2 * slope(w, X, y, lam / 2)


error_not_halved.also(lambda w, X, y, lam: (2 * definition(w, X, y, lam / 2), slope(w, X, y, lam)))


@ridge_objective.mistake("objective")
def penalty_not_squared(w, X, y, lam):
    """The penalty uses the norm of w, not its square."""
    return definition(w, X, y, 0) + lam / 2 * np.linalg.norm(w), slope(w, X, y, lam)


@ridge_objective.mistake("objective")
def summed_before_squaring(w, X, y, lam):
    """The penalty squares the sum of the weights, in which they cancel. Square each one first."""
    return definition(w, X, y, 0) + lam / 2 * w.sum() ** 2, slope(w, X, y, lam)


@ridge_objective.mistake("objective")
def penalty_missing(w, X, y, lam):
    """The value leaves out the penalty."""
    return definition(w, X, y, 0), slope(w, X, y, 0)


penalty_missing.also(lambda w, X, y, lam: (definition(w, X, y, 0), slope(w, X, y, lam)))


@ridge_objective.mistake("objective")
def error_averaged(w, X, y, lam):
    """The squared error is a mean over the examples. Here it is a sum."""
    n = len(y)
    return definition(w, X, y, n * lam) / n, slope(w, X, y, n * lam) / n


error_averaged.also(
    lambda w, X, y, lam: (definition(w, X, y, len(y) * lam) / len(y), slope(w, X, y, lam))
)


@ridge_objective.mistake("objective")
def first_weight_not_in_penalty(w, X, y, lam):
    """The penalty skips w[0], as if it were an intercept. Here every weight is penalised."""
    rest = w * (np.arange(len(w)) > 0)
    return definition(w, X, y, 0) + lam / 2 * (rest @ rest), slope(w, X, y, 0) + lam * rest


def solves_with_lam_everywhere():
    """A symptom, because where that matrix is singular each solver goes wrong in its own way."""
    X, y = np.array([[1.0, 2], [3, -1]]), np.array([1.0, 4])
    return np.allclose((X.T @ X + 3) @ fit_ridge(X, y, 3.0), X.T @ y)


@fit_ridge.mistake("closed-form", symptom=solves_with_lam_everywhere)
def lam_added_to_every_entry(X, y, lam):
    """You add lam to every entry of X.T @ X. It belongs on the diagonal only."""
    return np.linalg.solve(X.T @ X + lam, X.T @ y)


lam_added_to_every_entry.also(lambda X, y, lam: np.linalg.inv(X.T @ X + lam) @ X.T @ y)


@fit_ridge.mistake("closed-form")
def multiplied_entry_by_entry(X, y, lam):
    """You multiply the inverse by X.T @ y with *, which works entry by entry. Use @."""
    return np.linalg.inv(X.T @ X + lam * np.eye(X.shape[1])) * (X.T @ y)


@fit_ridge.mistake("closed-form")
def lam_times_d(X, y, lam):
    """The penalty is multiplied by the number of columns. Add just lam to each diagonal entry."""
    return by_svd(X, y, X.shape[1] * lam)


def needs_a_square_matrix():
    X, y = np.array([[1.0, 2, 0], [3, -1, 1], [0, 1, 2]]), np.array([1.0, 4, 2])
    if not np.allclose(fit_ridge(X, y, 3.0), by_svd(X, y, 3.0)):
        return False
    try:
        fit_ridge.unchecked(X[:, :2], y, 3.0)
    except Failure as failure:
        return "(2,2) (3,3)" in str(failure.fault) or "(3,3) (2,2)" in str(failure.fault)
    return False


@fit_ridge.mistake("closed-form", symptom=needs_a_square_matrix)
def identity_of_size_n(X, y, lam):
    """The identity matrix is n by n. X.T @ X is d by d, with one row for each column of X."""
    return np.linalg.solve(X.T @ X + lam * np.eye(len(X)), X.T @ y)


@fit_ridge.mistake("closed-form")
def lam_times_n(X, y, lam):
    """The penalty is n times too strong, as if the squared error were a mean. It is a sum."""
    return by_svd(X, y, len(y) * lam)


@fit_ridge.mistake("closed-form")
def lam_off_by_two(X, y, lam):
    """The penalty is off by a factor of 2. Both halves cancel in the gradient, which leaves lam."""
    return by_svd(X, y, 2 * lam)


lam_off_by_two.also(lambda X, y, lam: by_svd(X, y, lam / 2))


@fit_ridge.mistake("closed-form")
def lam_squared(X, y, lam):
    """The penalty is lam squared. Rows stacked under X get squared, so they need sqrt(lam)."""
    return by_svd(X, y, lam**2)


def adds_a_little_to_lam():
    """With one entry x in X and y = x, the weight is x^2 / (x^2 + lam), which gives lam away."""
    x = np.array([0.1])
    extra = [0.01 / fit_ridge(x[:, None], x, lam)[0] - 0.01 - lam for lam in (0.01, 0.1)]
    return 1e-9 < extra[0] < 2e-3 and np.isclose(*extra, rtol=1e-3, atol=0)


@fit_ridge.mistake("one-minimiser", symptom=adds_a_little_to_lam)
def small_constant_added(X, y, lam):
    """You add a small constant to lam, which moves the answer. Any lam > 0 already makes the
    matrix invertible.
    """
    return by_svd(X, y, lam + 1e-6)


@fit_ridge.mistake("closed-form")
def lam_ignored(X, y, lam):
    """The answer does not depend on lam."""
    return np.linalg.lstsq(X, y)[0]


lam_ignored.also(lambda X, y, lam: by_svd(X, y, 1))


@fit_ridge.mistake("objective")
def weight_left_unpenalised(X, y, lam):
    """One weight escapes the penalty, as an intercept would. Here all of them are penalised."""
    penalties = lam * (np.arange(X.shape[1]) > 0)
    return np.linalg.solve(X.T @ X + np.diag(penalties), X.T @ y)


weight_left_unpenalised.also(
    lambda X, y, lam: weight_left_unpenalised.versions[0](X[:, ::-1], y, lam)[::-1]
)


@fit_ridge.mistake("objective")
def data_centred(X, y, lam):
    """You centre the data, which fits an intercept. This model has none."""
    return by_svd(X - X.mean(axis=0), y - y.mean(), lam)


@fit_ridge.mistake("shrinkage")
def singular_value_not_squared(X, y, lam):
    """You divide by s + lam. For a singular value s of X, the factor is s / (s**2 + lam)."""
    U, s, Vt = np.linalg.svd(X, full_matrices=False)
    return Vt.T @ (U.T @ y / (s + lam))
