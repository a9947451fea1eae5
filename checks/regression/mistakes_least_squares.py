import numpy as np

from mlkata.kit import close

from .test_least_squares import (
    add_bias,
    by_svd,
    definition,
    fit_least_squares,
    least_squares_objective,
    tall_problem,
)


@add_bias.mistake("the-intercept")
def ones_come_last(X):
    """The ones are in the last column. Here they come first, so that w[0] is the intercept."""
    return np.insert(X, X.shape[1], 1, axis=1)


@add_bias.mistake("the-intercept")
def column_of_zeros(X):
    """The new column holds zeros, so its weight has no effect. Fill it with ones."""
    return np.insert(X, 0, 0, axis=1)


@add_bias.mistake("the-intercept")
def row_instead_of_column(X):
    """You add a row of ones, which is a new example. Add a column, along axis 1."""
    return np.insert(X, 0, 1, axis=0)


@add_bias.mistake("the-intercept")
def first_column_overwritten(X):
    """The ones replace the first column of X. They go beside it, in a wider array."""
    return np.insert(X[:, 1:], 0, 1, axis=1)


@add_bias.mistake("the-intercept")
def skipped_if_present(X):
    """You add nothing when X already has a column of ones. The new column is always added."""
    return X if (X == 1).all(axis=0).any() else np.insert(X, 0, 1, axis=1)


skipped_if_present.also(lambda X: X if (X[:, 0] == 1).all() else np.insert(X, 0, 1, axis=1))


@add_bias.mistake("the-intercept")
def single_precision(X):
    """The copy of X has lost digits, as in an array of float32. Keep NumPy's default float."""
    return np.insert(X, 0, 1, axis=1).astype(np.float32)


def slope(w, X, y):
    return (X @ w - y) @ X


@least_squares_objective.mistake("objective")
def error_not_halved(w, X, y):
    """The squared error lacks its factor 1/2."""
    return 2 * definition(w, X, y), 2 * slope(w, X, y)


error_not_halved.also(lambda w, X, y: (2 * definition(w, X, y), slope(w, X, y)))


@least_squares_objective.mistake("objective")
def error_averaged(w, X, y):
    """You divide by the number of examples. Here the value and the gradient are sums."""
    return definition(w, X, y) / len(y), slope(w, X, y) / len(y)


error_averaged.also(lambda w, X, y: (definition(w, X, y) / len(y), slope(w, X, y)))
error_averaged.also(lambda w, X, y: (definition(w, X, y), slope(w, X, y) / len(y)))
error_averaged.also(lambda w, X, y: (2 * definition(w, X, y) / len(y), 2 * slope(w, X, y) / len(y)))


@least_squares_objective.mistake("objective")
def norm_not_squared(w, X, y):
    """The value uses the norm of the residual, not its square."""
    return np.linalg.norm(X @ w - y) / 2, slope(w, X, y)


@least_squares_objective.mistake("objective")
def summed_before_squaring(w, X, y):
    """You square the sum of the residuals, in which errors cancel. Square each one first."""
    return np.sum(X @ w - y) ** 2 / 2, slope(w, X, y)


@least_squares_objective.mistake("gradient")
def gradient_doubled(w, X, y):
    """The gradient is doubled. The factor 1/2 cancels the exponent."""
    return definition(w, X, y), 2 * slope(w, X, y)


@least_squares_objective.mistake("gradient")
def gradient_halved(w, X, y):
    """The gradient keeps its 1/2. Differentiating the square cancels it."""
    return definition(w, X, y), slope(w, X, y) / 2


@least_squares_objective.mistake("gradient")
def residual_sign_flipped(w, X, y):
    """The gradient has the wrong sign. It uses Xw - y, not y - Xw."""
    return definition(w, X, y), -slope(w, X, y)


@least_squares_objective.mistake("gradient")
def only_last_row_counts(w, X, y):
    """Only the last example counts. In a loop, add each example's share with +=, not =."""
    return definition(w, X, y), slope(w, X[-1:], y[-1:])


only_last_row_counts.also(lambda w, X, y: (definition(w, X[-1:], y[-1:]), slope(w, X, y)))


def multiplies_residual_by_X():
    w, X, y = np.array([1.0, 2.0]), np.array([[2.0, 1], [5, 3]]), np.array([3.0, 4])
    return close(least_squares_objective(w, X, y)[1], X @ (X @ w - y))


@least_squares_objective.mistake("gradient", symptom=multiplies_residual_by_X)
def transpose_missing(w, X, y):
    """You multiply the residual by X. Each weight needs its own column, so use X.T."""
    return definition(w, X, y), X @ (X @ w - y)


def right_only_when_square():
    X, y = np.array([[2.0, 1], [1, 3], [0, 1]]), np.array([3.0, 4, 5])
    refused = fit_least_squares.raises(X, y) == "LinAlgError"
    return refused and close(fit_least_squares(X[:2], y[:2]), [1, 1])


@fit_least_squares.mistake("normal-equations", symptom=right_only_when_square)
def needs_a_square_matrix(X, y):
    """You invert a matrix that is invertible only when n = d, such as X itself. Multiply both
    sides of Xw = y by X.T first.
    """
    return np.linalg.solve(X, y)


@fit_least_squares.mistake("normal-equations")
def only_first_rows(X, y):
    """You fit the first d rows exactly and ignore the others. Every row counts."""
    return np.linalg.solve(X[: X.shape[1]], y[: X.shape[1]])


@fit_least_squares.mistake("normal-equations")
def columns_fitted_separately(X, y):
    """You fit each column alone, which is right only for orthogonal columns. Solve for all the
    weights together.
    """
    return y @ X / (X**2).sum(axis=0)


@fit_least_squares.mistake("normal-equations")
def entrywise_inverse(X, y):
    """You take 1 over each entry of X.T @ X, which is not its inverse. Use np.linalg.solve."""
    return (X.T @ X) ** -1 @ (X.T @ y)


@fit_least_squares.mistake("normal-equations")
def inverse_missing(X, y):
    """You multiply by X.T @ X, or leave it out. Solve the system that has it as its matrix."""
    return X.T @ X @ (X.T @ y)


inverse_missing.also(lambda X, y: X.T @ y)


@fit_least_squares.mistake("the-intercept")
def intercept_fitted(X, y):
    """You fit an intercept, by centring or by adding a column. Use X as it is given."""
    return np.linalg.lstsq(X - X.mean(axis=0), y - y.mean())[0]


intercept_fitted.also(lambda X, y: np.linalg.lstsq(np.insert(X, 0, 1, axis=1), y)[0][1:])
intercept_fitted.also(lambda X, y: np.linalg.lstsq(np.insert(X, 0, 1, axis=1), y)[0])
intercept_fitted.also(lambda X, y: np.linalg.lstsq(np.insert(X, X.shape[1], 1, axis=1), y)[0])


@fit_least_squares.mistake("normal-equations")
def all_of_lstsq_returned(X, y):
    """np.linalg.lstsq returns four things. The weights are the first, so take [0]."""
    return np.linalg.lstsq(X, y)


def lags_along_the_flat_direction():
    """The columns are orthogonal and the answer is (1, 1). Descent is slow on the short one."""
    X = np.array([[1.0, 0], [0, 0.003], [0, 0]])
    steep, flat = fit_least_squares(X, X.sum(axis=1))
    # A penalty would also hold back the short column, but would let a very long one arrive.
    with np.errstate(all="ignore"):
        scaled = fit_least_squares.unchecked(1e6 * X, 1e6 * X.sum(axis=1))
    return 0 < flat < 0.9 * steep < 0.91 and not close(scaled, [1, 1], 1e-2)


def descended(X, y, step):
    w = np.zeros(X.shape[1])
    for _ in range(200):
        w = w - step * slope(w, X, y)
    return w


@fit_least_squares.mistake("normal-equations", symptom=lags_along_the_flat_direction)
def steps_instead_of_solving(X, y):
    """The weights are only on their way to the minimum, as after gradient descent. No loop is
    needed: set the gradient to zero and solve for w with np.linalg.solve.
    """
    return descended(X, y, 1 / np.linalg.norm(X, 2) ** 2)


steps_instead_of_solving.also(lambda X, y: descended(X, y, 0.01 / len(y)))


def shrinks_only_tiny_data():
    X, y = np.array([[1.0], [2.0]]), np.array([3.0, 1.0])
    large, tiny = (fit_least_squares(X * unit, y * unit)[0] for unit in (1e4, 1e-7))
    return close(large, 1) and 0 <= tiny < 0.9999


@fit_least_squares.mistake("convexity-and-uniqueness", symptom=shrinks_only_tiny_data)
def small_constant_on_diagonal(X, y):
    """A small constant, added to X.T @ X or in a test for a singular matrix, swamps data in small
    units. With full column rank the matrix is invertible as it is.
    """
    return np.linalg.solve(X.T @ X + 1e-10 * np.eye(X.shape[1]), X.T @ y)


def right_but_quadratic_in_n():
    X, y = (part[:400] for part in tall_problem())
    is_right = close(fit_least_squares(X, y), by_svd(X, y))
    return is_right and fit_least_squares.peak_bytes(X, y) >= 8 * len(X) ** 2


@fit_least_squares.mistake("cost", symptom=right_but_quadratic_in_n)
def n_by_n_array(X, y):
    """You build an n by n array, such as X @ X.T, an identity or the full Q or U of a
    factorisation. X.T @ X is only d by d, and np.linalg.svd has full_matrices=False.
    """
    return by_svd(np.eye(len(X)) @ X, y)
