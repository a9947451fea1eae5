import numpy as np

from checks.shared import datasets
from mlkata.kit import Integer, Number, expect_at_most, expect_close, expect_equal, learner


def vectors(draw):
    d = draw.size(2, 7)
    v = np.where(draw.rng.random(d) < 0.85, draw.array(d), 0)
    return {"v": v, "u": draw.array(d), "factor": draw.choice(-2.0, 3.0, 0.5, -0.1)}


def with_extremes(draw, values):
    """Every case in one input, so that no seed can miss any of them."""
    sizes = np.abs(values) + 1
    long = draw.array(draw.size(130, 300))
    units = [sizes * unit for unit in (1e-9, 1e9, 1e-50, 1e49)]
    return [0 * sizes, -sizes[:1], -sizes, sizes, *units, np.append(long, -9.5)]


def extreme_vectors(draw):
    return {"arrays": with_extremes(draw, draw.array(draw.size(2, 5)))}


def matrices(draw):
    rows = draw.size(1, 4)
    shape = rows, draw.choice(draw.size(1, 5), rows)
    return {"A": draw.array(*shape), "B": draw.array(*shape), "factor": draw.choice(-2.0, 0.5)}


def extreme_matrices(draw):
    arrays = extreme_vectors(draw)["arrays"]
    return {"arrays": [np.column_stack([array, array / 2]) for array in arrays]}


def targets(draw):
    y = draw.array(draw.size(2, 9))
    y[draw.rng.integers(len(y))] += draw.choice(0, 10, -10)
    return {"y": y}


def extreme_targets(draw):
    y = targets(draw)["y"]
    repeated = draw.rng.permutation([1.0, 1, 1, 1, 2, 3, 7])
    return {"arrays": [*with_extremes(draw, y), np.full(3, y[0]), repeated, -repeated]}


@learner(inputs=vectors)
def l1_norm(v):
    return Number()


@learner(inputs=vectors)
def l2_norm(v):
    return Number()


@learner(inputs=vectors)
def linf_norm(v):
    return Number()


@learner(inputs=vectors)
def l0_norm(v):
    return Integer()


@learner(inputs=matrices)
def frobenius_norm(A):
    return Number()


@learner(inputs=targets)
def best_l2_constant(y):
    return Number()


@learner(inputs=targets)
def best_l1_constant(y):
    return Number()


@learner(inputs=targets)
def best_linf_constant(y):
    return Number()


def expect_norm(function, array, order):
    want = np.linalg.norm(array, order)
    expect_close(function(array), want, scale=want)


def expect_axioms(norm, v, u, factor):
    expect_close(norm(factor * v), abs(factor) * norm(v), "your norm of the multiple")
    expect_at_most(
        "The norm of a sum is more than the sum of the norms.",
        norm_of_the_sum=norm(v + u),
        sum_of_the_norms=norm(v) + norm(u),
    )


def least_squares_constant(y):
    return np.linalg.lstsq(np.ones((len(y), 1)), y)[0][0]


def best_of(candidates, y, order):
    return candidates[np.linalg.norm(y - candidates[:, None], order, axis=1).argmin()]


def least_absolute_constant(y):
    """The loss is straight between the values of y, so one of them is a minimiser."""
    return best_of(y, y, 1)


def least_worst_constant(y):
    """At the minimum the error of the largest value balances that of some other value."""
    return best_of((y + y.max()) / 2, y, np.inf)


def expect_constant(c, best, y):
    expect_close(c, best, "your constant", "the best constant", scale=np.abs(y).max())


def expect_least_absolute_error(y):
    c, best = best_l1_constant(y), least_absolute_constant(y)
    loss, least = np.linalg.norm(y - c, 1), np.linalg.norm(y - best, 1)
    if loss > least + 1e-6 * np.abs(y).max():
        summary = f"The L1 norm of your errors is {loss:.6g}, but it can be {least:.6g}."
        expect_equal(c, best, "your constant", "a best constant", summary)


def real_targets():
    return datasets.load("diabetes", rows=101)[1]


@l1_norm.claim("four-ways-to-measure")
def test_sum_of_absolute_values(v):
    """It is the sum of the absolute values."""
    expect_norm(l1_norm, v, 1)


@l1_norm.claim("what-makes-a-norm", examples=8)
def test_l1_is_a_norm(v, u, factor):
    """It scales with its vector and obeys the triangle inequality."""
    expect_axioms(l1_norm, v, u, factor)


@l1_norm.claim("four-ways-to-measure", inputs=extreme_vectors, examples=2, edge=True)
def test_l1_of_any_vector(arrays):
    """It is right for zeros, one entry, many entries, and tiny or huge numbers."""
    for v in arrays:
        expect_norm(l1_norm, v, 1)


@l2_norm.claim("four-ways-to-measure")
def test_root_of_sum_of_squares(v):
    """It is the square root of the sum of the squares."""
    expect_norm(l2_norm, v, 2)


@l2_norm.claim("what-makes-a-norm", examples=8)
def test_l2_is_a_norm(v, u, factor):
    """It scales with its vector and obeys the triangle inequality."""
    expect_axioms(l2_norm, v, u, factor)


@l2_norm.claim("how-they-compare")
def test_between_linf_and_l1(v):
    """It is at least the L-infinity norm and at most the L1 norm."""
    expect_at_most("It is too small.", linf_norm=np.abs(v).max(), your_l2_norm=l2_norm(v))
    expect_at_most("It is too large.", your_l2_norm=l2_norm(v), l1_norm=np.abs(v).sum())


@l2_norm.claim("four-ways-to-measure", inputs=extreme_vectors, examples=2, edge=True)
def test_l2_of_any_vector(arrays):
    """It is right for zeros, one entry, many entries, and tiny or huge numbers."""
    for v in arrays:
        expect_norm(l2_norm, v, 2)


@linf_norm.claim("four-ways-to-measure")
def test_largest_absolute_value(v):
    """It is the largest absolute value."""
    expect_norm(linf_norm, v, np.inf)


@linf_norm.claim("what-makes-a-norm", examples=8)
def test_linf_is_a_norm(v, u, factor):
    """It scales with its vector and obeys the triangle inequality."""
    expect_axioms(linf_norm, v, u, factor)


@linf_norm.claim("four-ways-to-measure", inputs=extreme_vectors, examples=2, edge=True)
def test_linf_of_any_vector(arrays):
    """It is right for zeros, one entry, many entries, and tiny or huge numbers."""
    for v in arrays:
        expect_norm(linf_norm, v, np.inf)


@l0_norm.claim("four-ways-to-measure")
def test_counts_non_zeros(v):
    """It is the number of entries that are not zero."""
    expect_equal(l0_norm(v), int(np.linalg.norm(v, 0)))


@l0_norm.claim("what-makes-a-norm", examples=8)
def test_l0_is_not_a_norm(v, factor):
    """It stays the same when its vector is scaled, so it is not a true norm."""
    expect_equal(l0_norm(factor * v), l0_norm(v), "your count for the multiple", "your count for v")


@l0_norm.claim("four-ways-to-measure", inputs=extreme_vectors, examples=2, edge=True)
def test_l0_of_any_vector(arrays):
    """It is right for zeros, one entry, many entries, and tiny or huge numbers."""
    for v in [*arrays, np.array([1e-20, 0, 5])]:
        expect_equal(l0_norm(v), int(np.linalg.norm(v, 0)))


@frobenius_norm.claim("matrices")
def test_l2_norm_of_all_entries(A):
    """It is the L2 norm of all the entries together."""
    expect_norm(frobenius_norm, A, "fro")


@frobenius_norm.claim("what-makes-a-norm", examples=8)
def test_frobenius_is_a_norm(A, B, factor):
    """It scales with its matrix and obeys the triangle inequality."""
    expect_axioms(frobenius_norm, A, B, factor)


@frobenius_norm.claim("matrices", inputs=extreme_matrices, examples=2, edge=True)
def test_frobenius_of_any_matrix(arrays):
    """It is right for zeros, one row, many rows, and tiny or huge numbers."""
    for A in arrays:
        expect_norm(frobenius_norm, A, "fro")


@best_l2_constant.claim("squared-errors-give-the-mean")
def test_least_squared_error(y):
    """No other constant has errors with a smaller L2 norm."""
    expect_constant(best_l2_constant(y), least_squares_constant(y), y)


@best_l2_constant.claim("squared-errors-give-the-mean")
def test_errors_cancel_on_real_data():
    """On real data its errors add up to zero, so it is the mean."""
    y = real_targets()
    expect_close(np.sum(y - best_l2_constant(y)), 0, "sum of your errors", scale=y.sum())


@best_l2_constant.claim(
    "squared-errors-give-the-mean", inputs=extreme_targets, examples=2, edge=True
)
def test_mean_of_any_targets(arrays):
    """It is right for one value, repeated values, and tiny or huge numbers."""
    for y in arrays:
        expect_constant(best_l2_constant(y), least_squares_constant(y), y)


@best_l1_constant.claim("absolute-errors-give-the-median")
def test_least_absolute_error(y):
    """No other constant has errors with a smaller L1 norm."""
    expect_least_absolute_error(y)


@best_l1_constant.claim("absolute-errors-give-the-median")
def test_median_ignores_an_outlier():
    """On real data it is the median, and stays there when the largest value grows."""
    y = real_targets()
    for values in (y, np.where(y == y.max(), 10 * y, y)):
        expect_constant(best_l1_constant(values), least_absolute_constant(y), values)


@best_l1_constant.claim(
    "absolute-errors-give-the-median", inputs=extreme_targets, examples=2, edge=True
)
def test_median_of_any_targets(arrays):
    """It is right for one value, repeated values, and tiny or huge numbers."""
    for y in arrays:
        expect_least_absolute_error(y)


@best_linf_constant.claim("the-worst-error-gives-the-midrange")
def test_least_worst_error(y):
    """No other constant has a smaller worst error."""
    expect_constant(best_linf_constant(y), least_worst_constant(y), y)


@best_linf_constant.claim("the-worst-error-gives-the-midrange")
def test_worst_errors_balance_on_real_data():
    """On real data its worst errors above and below are equal, so it is the midrange."""
    y = real_targets()
    errors = y - best_linf_constant(y)
    expect_close(errors.max(), -errors.min(), "your worst error above", "your worst error below")


@best_linf_constant.claim(
    "the-worst-error-gives-the-midrange", inputs=extreme_targets, examples=2, edge=True
)
def test_midrange_of_any_targets(arrays):
    """It is right for one value, repeated values, and tiny or huge numbers."""
    for y in arrays:
        expect_constant(best_linf_constant(y), least_worst_constant(y), y)
