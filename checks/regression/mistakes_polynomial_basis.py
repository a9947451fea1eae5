import numpy as np

from mlkata.kit import close, samples

from .test_polynomial_basis import (
    best_fit,
    fit_polynomial,
    ill_conditioned_problems,
    polynomial_basis,
    predict_polynomial,
    problems,
    values,
)


def powers(x, degree):
    return np.vander(x.astype(float), degree + 1, increasing=True)


@polynomial_basis.mistake("change-of-basis")
def highest_power_first(x, degree):
    """The columns run from the highest power down. Start with the column of ones."""
    return powers(x, degree)[:, ::-1]


@polynomial_basis.mistake("change-of-basis")
def highest_power_missing(x, degree):
    """The highest power is missing. range(degree) stops one short: there are degree + 1 columns."""
    return powers(x, degree - 1)


highest_power_missing.also(lambda x, degree: powers(x, degree) * (np.arange(degree + 1) < degree))


@polynomial_basis.mistake("change-of-basis")
def constant_column_missing(x, degree):
    """The powers start at 1. Start at 0, which gives the column of ones."""
    return powers(x, degree)[:, 1:]


constant_column_missing.also(lambda x, degree: powers(x, degree + 1)[:, 1:])


@polynomial_basis.mistake("change-of-basis")
def multiples_instead_of_powers(x, degree):
    """You multiply x by j. Raise it to the power j, with **."""
    return np.outer(x, np.arange(degree + 1))


@polynomial_basis.mistake("change-of-basis")
def previous_column_squared(x, degree):
    """You square the previous column, which gives x, x^2, x^4 and so on. Multiply it by x."""
    return x[:, None] ** np.append(0, 2.0 ** np.arange(degree))


@polynomial_basis.mistake("change-of-basis")
def always_a_linear_column(x, degree):
    """You always include the column x. For degree 0 there is only the column of ones."""
    return powers(x, max(degree, 1))


@polynomial_basis.mistake("large-powers")
def integer_overflow(x, degree):
    """The powers are computed in integers, which wrap round without a warning. Convert x to
    floats before you raise it to a power, not afterwards.
    """
    return x[:, None] ** np.arange(degree + 1)


def solved(Z, y):
    return np.linalg.lstsq(Z, y)[0]


@fit_polynomial.mistake("change-of-basis")
def weights_reversed(x, y, degree):
    """The weights run from the highest power down. Here w[0] is the constant."""
    return solved(powers(x, degree), y)[::-1]


@fit_polynomial.mistake("change-of-basis")
def degree_off_by_one(x, y, degree):
    """The degree is off by one. A polynomial has one more weight than its degree."""
    return solved(powers(x, degree - 1), y)


degree_off_by_one.also(lambda x, y, degree: solved(powers(x, degree + 1), y))


@fit_polynomial.mistake("change-of-basis")
def intercept_missing(x, y, degree):
    """The fit has no constant term. The basis starts with a column of ones."""
    return solved(powers(x, degree)[:, 1:], y)


@fit_polynomial.mistake("fitting")
def all_of_lstsq_returned(x, y, degree):
    """np.linalg.lstsq returns four things. The weights are the first, so take [0]."""
    return np.linalg.lstsq(powers(x, degree), y)


@fit_polynomial.mistake("fitting")
def only_first_points(x, y, degree):
    """You interpolate the first degree + 1 points and ignore the others. Every point counts."""
    return solved(powers(x[: degree + 1], degree), y[: degree + 1])


@fit_polynomial.mistake("fitting")
def x_sorted_without_y(x, y, degree):
    """You sort x but not y, which breaks up the pairs. The fit needs no sorting."""
    return solved(powers(np.sort(x), degree), y)


@fit_polynomial.mistake("large-powers")
def weights_left_in_other_units(x, y, degree):
    """You rescale or centre the data, but return the weights of the changed data. They must
    apply to the powers of x itself.
    """
    return solved(powers((x - x.mean()) / x.std(), degree), y)


weights_left_in_other_units.also(lambda x, y, degree: solved(powers(x - x.mean(), degree), y))
weights_left_in_other_units.also(lambda x, y, degree: solved(powers(x / max(abs(x)), degree), y))


@weights_left_in_other_units.also
def column_norms_not_undone(x, y, degree):
    Z = powers(x, degree)
    return solved(Z / np.linalg.norm(Z, axis=0), y)


def fits(x, y, degree):
    return close(values(fit_polynomial(x, y, degree), x), best_fit(x, y, degree)(x))


def right_only_when_well_conditioned():
    easy, hard = samples(problems, 6), samples(ill_conditioned_problems, 6)
    return all(fits(**case) for case in easy) and not all(fits(**case) for case in hard)


@fit_polynomial.mistake("large-powers", symptom=right_only_when_well_conditioned)
def digits_lost(x, y, degree):
    """The fit loses digits when the columns are nearly parallel, as it does if you form Z.T @ Z,
    add a small penalty or cut off small singular values. Give Z itself to np.linalg.lstsq.
    """
    Z = powers(x, degree)
    return np.linalg.solve(Z.T @ Z, Z.T @ y)


digits_lost.also(lambda x, y, degree: np.linalg.lstsq(powers(x, degree), y, rcond=1e-6)[0])


@predict_polynomial.mistake("change-of-basis")
def weights_read_backwards(w, x_new):
    """You treat w[0] as the weight of the highest power, as np.polyval does. It is the constant."""
    return values(w[::-1], x_new)


@predict_polynomial.mistake("change-of-basis")
def powers_start_at_one(w, x_new):
    """The powers start at 1. w[0] is the constant, so it goes with the power 0."""
    return x_new * values(w, x_new)


@predict_polynomial.mistake("change-of-basis")
def term_left_out(w, x_new):
    """The first or the last weight is left out. Check the range of your loop."""
    return values(w, x_new) - w[0]


term_left_out.also(lambda w, x_new: values(np.append(w[:-1], 0), x_new))


@predict_polynomial.mistake("change-of-basis")
def weight_inside_power(w, x_new):
    """You raise the weight to the power too. Each term is w[j] * x**j."""
    return ((x_new[:, None] * w) ** np.arange(len(w))).sum(axis=1)


@predict_polynomial.mistake("large-powers")
def powers_overflow(w, x_new):
    """The powers are computed in integers, which wrap round without a warning. Convert x_new to
    floats first.
    """
    return x_new[:, None] ** np.arange(len(w)) @ w
