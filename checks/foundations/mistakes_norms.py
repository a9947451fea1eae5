import numpy as np
from numpy.linalg import norm

from mlkata.kit import close

from .test_norms import (
    best_l1_constant,
    best_l2_constant,
    best_linf_constant,
    frobenius_norm,
    l0_norm,
    l1_norm,
    l2_norm,
    least_absolute_constant,
    least_squares_constant,
    least_worst_constant,
    linf_norm,
)

MEASURE = "four-ways-to-measure"
MEAN = "squared-errors-give-the-mean"
MEDIAN = "absolute-errors-give-the-median"
MIDRANGE = "the-worst-error-gives-the-midrange"


@l1_norm.mistake(MEASURE)
def signs_kept(v):
    """You add up the entries with their signs, so they can cancel. Apply np.abs to v first."""
    return v.sum()


@l1_norm.mistake(MEASURE)
def absolute_value_of_sum(v):
    """You add up first and take the absolute value afterwards. Do it the other way round."""
    return abs(v.sum())


@l1_norm.mistake(MEASURE)
def not_added_up(v):
    """You return all the absolute values. Add them up with np.sum to get one number."""
    return np.abs(v)


@l1_norm.mistake(MEASURE)
def only_one_entry(v):
    """Only one entry counts. Keep a running total with +=, and return it after the loop."""
    return abs(v[0])


only_one_entry.also(lambda v: abs(v[-1]))


@l2_norm.mistake(MEASURE)
def root_missing(v):
    """You return the sum of the squares. Take its square root with np.sqrt."""
    return norm(v) ** 2


@l2_norm.mistake(MEASURE)
def root_before_sum(v):
    """You take the root of each square, which undoes it. Add up the squares first."""
    return norm(v, 1)


@l2_norm.mistake(MEASURE)
def sum_before_square(v):
    """You square the sum. Square each entry first: the **2 goes inside np.sum(...)."""
    return abs(v.sum())


@l2_norm.mistake(MEASURE)
def squares_averaged(v):
    """You take the mean of the squares. Take their sum."""
    return norm(v) / np.sqrt(len(v))


@l2_norm.mistake(MEASURE)
def halved_instead_of_root(v):
    """You halve the sum of the squares. Python reads x**1/2 as (x**1)/2, so use np.sqrt(x)."""
    return norm(v) ** 2 / 2


@l2_norm.mistake(MEASURE)
def squares_not_added_up(v):
    """You return one number for each entry. Add up the squares before you take the root."""
    return np.abs(v)


def fails_on_zeros():
    on_zeros = l2_norm.unchecked(np.zeros(2))
    return on_zeros != 0 and close(l2_norm(np.array([3.0, -4.0])), 5)


@l2_norm.mistake(MEASURE, symptom=fails_on_zeros)
def zeros_have_no_zero_norm(v):
    """The norm of a vector of zeros must be exactly 0. Add no small number, and do not divide by
    the largest entry when it is 0.
    """
    return np.sqrt(v @ v + 1e-24)


@linf_norm.mistake(MEASURE)
def largest_signed_value(v):
    """You take the largest entry, but a negative one can be larger in size. Apply np.abs to v
    before you take the maximum.
    """
    return v.max()


largest_signed_value.also(lambda v: v.max(initial=0))
largest_signed_value.also(lambda v: abs(v.max()))


@linf_norm.mistake(MEASURE)
def sign_of_largest_kept(v):
    """You find the right entry but return it with its sign. Return its absolute value."""
    return max(v, key=abs)


@linf_norm.mistake(MEASURE)
def position_of_largest(v):
    """You return where the largest entry is, as np.argmax does. np.max gives its value."""
    return np.abs(v).argmax()


@l0_norm.mistake(MEASURE)
def negatives_not_counted(v):
    """You count only the positive entries. Negative ones are not zero either: compare with !=."""
    return np.sum(v > 0)


@l0_norm.mistake(MEASURE)
def zeros_counted(v):
    """You count the zeros. Count the entries that are not zero."""
    return np.sum(v == 0)


@l0_norm.mistake(MEASURE)
def every_entry_counted(v):
    """You count every entry, zeros too. len counts False as well as True, and 0**0 is 1."""
    return len(v)


@l0_norm.mistake(MEASURE)
def axes_counted(v):
    """np.nonzero and np.where give a tuple with one array for each axis, so its len is always 1.
    Count the entries of that array.
    """
    return len(np.nonzero(v))


@l0_norm.mistake(
    MEASURE, symptom=lambda: [l0_norm(np.array([x, 0, -1])) for x in (1, 1e-50)] == [2, 1]
)
def tiny_entries_dropped(v):
    """You treat tiny entries as zero. Compare with exactly 0."""
    return np.sum(np.abs(v) > 1e-8)


tiny_entries_dropped.also(lambda v: np.sum(np.abs(v) > 1e-15))


@frobenius_norm.mistake("matrices")
def matrix_root_missing(A):
    """You return the sum of the squares. Take its square root with np.sqrt."""
    return norm(A) ** 2


@frobenius_norm.mistake("matrices")
def one_norm_for_each_line(A):
    """You get one number for each column or row. np.sum with no axis adds up the whole matrix,
    which Python's own sum does not.
    """
    return norm(A, axis=0)


one_norm_for_each_line.also(lambda A: norm(A, axis=1))


@frobenius_norm.mistake("matrices")
def norms_of_lines_added(A):
    """You add up the norms of the rows or columns. Add up all the squares, and take one root."""
    return norm(A, axis=1).sum()


norms_of_lines_added.also(lambda A: norm(A, axis=0).sum())


@frobenius_norm.mistake("matrices")
def matrix_product(A):
    """You multiply A by itself as a matrix. A**2 squares each entry on its own."""
    return np.sqrt(np.sum(A @ A))


matrix_product.also(lambda A: np.sqrt(np.sum(A.T @ A)))
matrix_product.also(lambda A: np.sqrt(np.sum(A @ A.T)))


@frobenius_norm.mistake("matrices")
def largest_singular_value(A):
    """You return the largest singular value, which is a different norm of a matrix."""
    return norm(A, 2)


@best_l2_constant.mistake(MEAN)
def median_for_squares(y):
    """You return the median, which is best for absolute errors. Squares call for the mean."""
    return np.median(y)


@best_l2_constant.mistake(MEAN)
def targets_squared(y):
    """You square the values of y. Only the errors are squared: the constant is the plain mean."""
    return norm(y) / np.sqrt(len(y))


targets_squared.also(lambda y: np.mean(y**2))


@best_l2_constant.mistake(MEAN)
def l2_error_returned(y):
    """You return the size of the errors. Return the constant c itself."""
    return norm(y - least_squares_constant(y))


@best_l2_constant.mistake(MEAN)
def only_values_of_y_tried(y):
    """You choose among the values of y, but the best constant usually lies between them."""
    return y[np.abs(y - least_squares_constant(y)).argmin()]


@best_l1_constant.mistake(MEDIAN)
def mean_for_absolute_errors(y):
    """You return the mean, which is best for squared errors. Absolute ones call for the median."""
    return least_squares_constant(y)


@best_l1_constant.mistake(MEDIAN)
def not_sorted(y):
    """You take the middle entry of y as it comes. Sort first: np.sort(y) returns a sorted copy."""
    return y[len(y) // 2]


not_sorted.also(lambda y: y[(len(y) - 1) // 2])
not_sorted.also(lambda y: (y[(len(y) - 1) // 2] + y[len(y) // 2]) / 2)


@best_l1_constant.mistake(MEDIAN)
def beside_the_middle(y):
    """You miss the middle of the sorted values. Counting from 0, it is at len(y) // 2."""
    return np.sort(y)[len(y) // 2 - 1]


beside_the_middle.also(lambda y: np.sort(y)[(len(y) + 1) // 2])
beside_the_middle.also(lambda y: np.sort(y)[len(y) // 2 - 1 : len(y) // 2 + 1].mean())


@best_l1_constant.mistake(MEDIAN)
def repeats_dropped(y):
    """You drop repeated values, as set and np.unique do. Each has an error, so each counts."""
    return np.median(np.unique(y))


@best_l1_constant.mistake(MEDIAN)
def l1_error_returned(y):
    """You return the size of the errors. Return the constant c itself."""
    return norm(y - least_absolute_constant(y), 1)


@best_linf_constant.mistake(MIDRANGE)
def half_the_range(y):
    """You return half the range, which is the worst error. For the midpoint, add the two ends."""
    return norm(y - least_worst_constant(y), np.inf)


@best_linf_constant.mistake(MIDRANGE)
def brackets_missing(y):
    """You halve only one of the two ends. Put brackets round their sum."""
    return y.min() + y.max() / 2


brackets_missing.also(lambda y: y.max() + y.min() / 2)


@best_linf_constant.mistake(MIDRANGE)
def signs_of_targets_dropped(y):
    """You take absolute values of y. Go halfway between its ends, with their signs."""
    return least_worst_constant(np.abs(y))


@best_linf_constant.mistake(MIDRANGE)
def largest_value_returned(y):
    """You return an extreme value, which is far from the other end. Go halfway between the ends."""
    return y.max()


largest_value_returned.also(lambda y: norm(y, np.inf))


@best_linf_constant.mistake(MIDRANGE)
def all_values_averaged(y):
    """You return the mean or the median. The worst error depends only on the two extremes."""
    return least_squares_constant(y)


all_values_averaged.also(lambda y: np.median(y))
