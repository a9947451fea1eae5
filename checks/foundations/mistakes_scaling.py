import numpy as np

from mlkata.kit import close

from .test_scaling import min_max_scale, range_shares, repeated_values, standardize, z_scores

VARYING = np.array([[1.0], [2.0], [6.0]])


def constant(X):
    return np.ptp(X, axis=0) == 0


def safe(divisor, X):
    return np.where(constant(X), 1, divisor)


def shared_mistakes(function, section, right, centre, spread):
    """The mistakes that both kinds of scaling invite."""

    def by(measured, X_new):
        return (X_new - centre(measured, axis=0)) / spread(measured, axis=0)

    @function.mistake("training-statistics-only")
    def measured_on_new_rows(X, X_new):
        """You measure the columns of X_new. Measure those of X, and only apply that to X_new."""
        return right(X_new, X_new)

    measured_on_new_rows.also(lambda X, X_new: by(X_new, X_new))
    measured_on_new_rows.also(lambda X, X_new: (X_new - centre(X_new, 0)) / safe(spread(X, 0), X))

    @function.mistake("training-statistics-only")
    def measured_on_both(X, X_new):
        """You measure X and X_new together, so new rows leak into training. Measure X alone."""
        return right(np.vstack([X, X_new]), X_new)

    @function.mistake("training-statistics-only")
    def training_rows_returned(X, X_new):
        """You convert the rows of X. Measure X, but convert and return X_new."""
        return right(X, X)

    @function.mistake(section)
    def columns_pooled(X, X_new):
        """You measure the whole table at once. Pass axis=0 to get one value for each column."""
        return (X_new - centre(X)) / spread(X)

    columns_pooled.also(lambda X, X_new: (X_new - centre(X, axis=0)) / spread(X))
    columns_pooled.also(lambda X, X_new: (X_new - centre(X)) / spread(X, axis=0))

    @function.mistake(section)
    def rows_measured(X, X_new):
        """You measure each row, with axis=1. Each column needs axis=0."""
        return (X_new - centre(X, axis=1)) / spread(X, axis=1)

    rows_measured.also(lambda X, X_new: (X_new - centre(X, 1)[:, None]) / spread(X, 1)[:, None])

    @function.mistake(section)
    def brackets_missing(X, X_new):
        """You divide before you subtract. Put brackets round the subtraction."""
        return X_new - centre(X, axis=0) / spread(X, axis=0)

    @function.mistake(section)
    def not_shifted(X, X_new):
        """You divide, but subtract nothing first."""
        return X_new / spread(X, axis=0)

    @function.mistake("integers")
    def stored_as_integers(X, X_new):
        """The result is stored in an array of integers, which cuts off the fractions. A copy of
        X_new keeps its type, so start from X_new.astype(float).
        """
        return right(X, X_new).astype(X_new.dtype)

    @stored_as_integers.also
    def updated_in_place(X, X_new):
        result = X_new.copy()
        result -= centre(X, axis=0)
        result /= safe(spread(X, axis=0), X)
        return result

    @function.mistake("constant-columns")
    def constant_column_divided(X, X_new):
        """You divide a constant column by 0. Divide it by 1 instead: np.where(condition, 1, other)
        chooses column by column.
        """
        return by(X, X_new)

    @function.mistake("constant-columns")
    def constant_column_not_shifted(X, X_new):
        """You leave a constant column as it is. Skip only the division, and still subtract."""
        return np.where(constant(X), X_new, right(X, X_new))

    @function.mistake("constant-columns")
    def constant_column_zeroed(X, X_new):
        """You set a constant column to 0. New values may differ from the constant: subtract it."""
        return np.where(constant(X), 0, right(X, X_new))

    @function.mistake("constant-columns")
    def one_constant_column_stops_all(X, X_new):
        """If one column is constant, you divide none of them. Decide column by column."""
        return X_new - centre(X, axis=0) if constant(X).any() else right(X, X_new)

    def is_right(X, X_new):
        return close(function(X, X_new), right(X, X_new))

    def takes_repeats_for_constant():
        X, X_new = repeated_values()
        return is_right(VARYING, VARYING) and close(function(X, X_new), X_new - centre(X))

    @function.mistake("constant-columns", symptom=takes_repeats_for_constant)
    def some_values_compared(X, X_new):
        """You call a column constant when only some of its values are equal. Test whether its
        minimum equals its maximum.
        """
        return (X_new - centre(X, axis=0)) / np.where(X[0] == X[-1], 1, spread(X, axis=0))

    def divides_constant_by_a_trifle():
        result = function(np.array([[5.0], [5.0]]), np.array([[6.0]])).item()
        return result > 1e3 and close(function(VARYING, VARYING), right(VARYING, VARYING), 1e-2)

    @function.mistake("constant-columns", symptom=divides_constant_by_a_trifle)
    def epsilon_in_divisor(X, X_new):
        """You avoid dividing by 0 with a small number, which distorts tiny columns and blows up
        constant ones. Divide constant columns by 1, and leave the other divisors exact.
        """
        return (X_new - centre(X, axis=0)) / (spread(X, axis=0) + 1e-8)

    epsilon_in_divisor.also(lambda X, X_new: (X_new - centre(X, 0)) / (spread(X, 0) + 1e-5))
    epsilon_in_divisor.also(lambda X, X_new: (X_new - centre(X, 0)) / spread(X, 0).clip(1e-12))

    def takes_varying_for_constant():
        tiny, distant = 1e-30 * VARYING, 1e7 + VARYING
        # Only if it is right here, since lost digits can make the spread 0 further out.
        if is_right(distant, distant):
            distant = 1e13 + VARYING
        undivided = [
            close(function(X, X) / np.ptp(X), (X - centre(X)) / np.ptp(X)) for X in (tiny, distant)
        ]
        return is_right(VARYING, VARYING) and any(undivided)

    @function.mistake("constant-columns", symptom=takes_varying_for_constant)
    def threshold_for_constant(X, X_new):
        """You call a column constant when its values are merely close, which depends on its unit.
        Test whether its minimum equals its maximum, with ==.
        """
        return (X_new - centre(X, 0)) / np.where(spread(X, 0) < 1e-8, 1, spread(X, 0))

    def close_extremes(X, X_new, share):
        is_close = np.isclose(X.min(axis=0), X.max(axis=0), rtol=share, atol=0)
        return (X_new - centre(X, axis=0)) / np.where(is_close, 1, spread(X, axis=0))

    threshold_for_constant.also(lambda X, X_new: close_extremes(X, X_new, 1e-5))
    threshold_for_constant.also(lambda X, X_new: close_extremes(X, X_new, 1e-9))


shared_mistakes(standardize, "standardisation", z_scores, np.mean, np.std)
shared_mistakes(min_max_scale, "min-max-scaling", range_shares, np.min, np.ptp)


@standardize.mistake("standardisation")
def sample_deviation(X, X_new):
    """Your deviation divides by n - 1, as is usual in statistics. Here it divides by n."""
    return z_scores(X, X_new) * np.sqrt(1 - 1 / len(X))


@standardize.mistake("standardisation")
def divided_by_variance(X, X_new):
    """You divide by the variance. Divide by its square root, the deviation."""
    return z_scores(X, X_new) / safe(X.std(axis=0), X)


def trusts_a_zero_deviation():
    def shifted(value, n):
        return standardize(np.full((n, 1), value), np.array([[value + 1]])).item()

    return close(shifted(5.0, 3), 1) and max(abs(shifted(0.1, n)) for n in (3, 6, 7)) > 1e12


@standardize.mistake("constant-columns", symptom=trusts_a_zero_deviation)
def deviation_compared_with_zero(X, X_new):
    """You test whether the deviation is 0, but rounding gives 0.1, 0.1, 0.1 a deviation of about
    1e-17. Test whether the column's minimum equals its maximum.
    """
    return (X_new - X.mean(axis=0)) / np.where(X.std(axis=0) == 0, 1, X.std(axis=0))


def inexact_only_far_from_zero():
    def error(X):
        return np.abs(standardize(X, X) - z_scores(X, X)).max()

    return error(VARYING) < 1e-9 and error(1e-30 * VARYING) < 1e-9 < error(VARYING + 1e6) < 0.1


@standardize.mistake("units-drop-out", symptom=inexact_only_far_from_zero)
def digits_lost_in_variance(X, X_new):
    """Your deviation loses digits far from zero, as the mean square minus the squared mean does.
    Subtract the mean before you square.
    """
    variance = (X**2).mean(axis=0) - X.mean(axis=0) ** 2
    return (X_new - X.mean(axis=0)) / np.sqrt(safe(variance, X))


@min_max_scale.mistake("training-statistics-only")
def clipped(X, X_new):
    """You clip the result to lie between 0 and 1. New values may lie outside."""
    return range_shares(X, X_new).clip(0, 1)


@min_max_scale.mistake("min-max-scaling")
def divided_by_maximum(X, X_new):
    """You divide by the maximum. Divide by the range, (maximum - minimum), in brackets."""
    return (X_new - X.min(axis=0)) / X.max(axis=0)


divided_by_maximum.also(lambda X, X_new: (X_new - X.min(0)) / X.max(0) - X.min(0))
divided_by_maximum.also(lambda X, X_new: (X_new - X.min(0)) / safe(X.max(0), X))
divided_by_maximum.also(lambda X, X_new: (X_new - X.min(0)) / np.where(X.max(0), X.max(0), 1))


@min_max_scale.mistake("min-max-scaling")
def mean_subtracted(X, X_new):
    """You subtract the mean. Subtract the minimum, so that the smallest value becomes 0."""
    return (X_new - X.mean(axis=0)) / safe(np.ptp(X, axis=0), X)


def between(low, high, X_new):
    return (X_new - low) / np.where(low == high, 1, high - low)


@min_max_scale.mistake("min-max-scaling")
def extremes_start_from_a_number(X, X_new):
    """Your search for the minimum or maximum starts from a fixed number, such as 0, which may beat
    every value in the column. Start from the column's first value.
    """
    return between(X.min(axis=0), X.max(axis=0, initial=0), X_new)


extremes_start_from_a_number.also(lambda X, Z: between(X.min(0, initial=0), X.max(0, initial=0), Z))
extremes_start_from_a_number.also(
    lambda X, Z: between(X.min(0, initial=1e9), X.max(0, initial=-1e9), Z)
)
