import statistics

import numpy as np

from checks.shared import datasets
from checks.shared.distances import squared_euclidean
from mlkata.kit import Floats, expect, expect_close, expect_equal, learner, oracle


def tables(draw):
    """No column of X is constant."""
    n, m, d = draw.size(2, 8), draw.size(1, 5), draw.size(1, 4)
    X = draw.array(n, d)
    X[0] += 2 * (np.ptp(X, axis=0) < 0.5)
    return {"X": X, "X_new": draw.rounded(2 * draw.array(m, d))}


def integer_tables(draw):
    X, X_new = (np.rint(3 * table).astype(int) for table in tables(draw).values())
    return {"X": X, "X_new": draw.choice(X_new, X_new, X_new + 0.5)}


def with_column(draw, data, column, new_column):
    at = draw.size(0, data["X"].shape[1])
    X, X_new = np.insert(data["X"], at, column, 1), np.insert(data["X_new"], at, new_column, 1)
    return {"X": X, "X_new": X_new}


def constant_columns(draw):
    data = draw.choice(tables, integer_tables)(draw)
    value = draw.choice(5, 0, -2)
    return with_column(draw, data, value, value + draw.grid(len(data["X_new"]), low=-2))


def rounded_constants(draw):
    """The mean of equal values is rounded, so their computed deviation need not be 0."""
    n = draw.choice(3, 6, 7)
    values = np.array([0.1, 5, 1000000.7, 0.7, 1000.2, -3.3])[: draw.choice(2, 3, 6)]
    return {"X": np.tile(values, (n, 1)), "X_new": values + draw.grid(2, len(values), low=1)}


def single_rows(draw):
    data = tables(draw)
    return {**data, "X": data["X"][:1]}


def rescaled_tables(draw):
    """One column is in extreme units, beside ordinary ones."""
    data = tables(draw)
    X, X_new = data.values()
    unit = draw.choice(1e-9, 1e-30, 1e-18, 1e12, 1e-30)
    return with_column(draw, data, unit * X[:, 0], unit * X_new[:, 0])


def distant_tables(draw):
    offset = draw.choice(1e6, -1e7)
    return {name: table + offset for name, table in tables(draw).items()}


def timestamps():
    """Two times in milliseconds. No step of either formula rounds, however it is arranged."""
    return 1.7e12 + np.array([[0.0], [4.0]]), 1.7e12 + np.array([[1.0], [8.0]])


def repeated_values():
    """Every row but one is the same, the first and the last among them."""
    return np.array([[2.0], [2.0], [7.0], [2.0], [2.0]]), np.array([[9.0]])


def by_columns(X, X_new, centre, spread):
    """The definition. The statistics module computes exactly, so equal values have spread 0."""
    columns = X.T.tolist()
    return (X_new - [centre(column) for column in columns]) / [spread(c) or 1 for c in columns]


@oracle
def z_scores(X, X_new):
    return by_columns(X, X_new, statistics.mean, statistics.pstdev)


def range_shares(X, X_new):
    return by_columns(X, X_new, min, lambda column: max(column) - min(column))


@oracle
def sklearn_scaled(name, X, X_new):
    from sklearn import preprocessing

    return getattr(preprocessing, name)().fit(X).transform(X_new)


@learner(inputs=tables)
def standardize(X, X_new):
    return Floats(*X_new.shape)


@learner(inputs=tables)
def min_max_scale(X, X_new):
    return Floats(*X_new.shape)


def expect_scaled(result, want, versus="expected"):
    expect_close(result, want, versus=versus, scale=np.maximum(np.abs(want), 1))


def wine():
    """Chemical measurements, from a fraction of 1 to over 1,000."""
    X, _ = datasets.load("wine", rows=150, standardise=False)
    return X[:130], X[130:]


def least_squares_predictions(X, y, X_new):
    ones = np.ones((len(X), 1))
    return np.insert(X_new, 0, 1, axis=1) @ np.linalg.lstsq(np.hstack([ones, X]), y)[0]


@standardize.claim("standardisation")
def test_z_scores_from_training_columns(X, X_new):
    """Each entry is its distance from its column's mean in X, counted in deviations."""
    expect_scaled(standardize(X, X_new), z_scores(X, X_new))


@standardize.claim("standardisation", examples=10)
def test_training_columns_become_standard(X):
    """Applied to X itself, it gives every column mean 0 and deviation 1."""
    Z = standardize(X, X)
    expect_close(Z.mean(axis=0), 0, "your column means")
    expect_close(Z.std(axis=0), 1, "your column deviations")


@standardize.claim("training-statistics-only", examples=10)
def test_z_score_ignores_other_new_rows(X, X_new):
    """A new row gets the same result alone as among other new rows."""
    together = standardize(X, np.vstack([X_new[:1], X_new + 10]))
    expect_scaled(standardize(X, X_new[:1]), together[:1], "among other rows")


@standardize.claim("integers", inputs=integer_tables, examples=12)
def test_standardizes_integers(X, X_new):
    """Tables of integers give fractions too."""
    expect_scaled(standardize(X, X_new), z_scores(X, X_new))


@standardize.claim("in-scikit-learn")
def test_standardizes_like_sklearn():
    """On real data the result is that of scikit-learn's StandardScaler."""
    expected = sklearn_scaled("StandardScaler", *wine())
    expect_scaled(standardize(*wine()), expected, "scikit-learn's")


@standardize.claim("which-models-it-changes")
def test_changes_neighbours_but_not_least_squares():
    """On real data it changes nearest neighbours, but not least squares with an intercept."""
    (y, X), (_, X_new) = ((table[:, 0], table[:, 1:]) for table in wine())
    Z, Z_new = standardize(X, X), standardize(X, X_new)
    before, after = (squared_euclidean(*pair).argmin(axis=1) for pair in [(X_new, X), (Z_new, Z)])
    expect((before != after).any(), "The column with the largest unit still picks the neighbours.")
    expect_close(
        least_squares_predictions(Z, y, Z_new),
        least_squares_predictions(X, y, X_new),
        "predictions after scaling",
        "predictions before",
        tolerance=1e-5,
    )


@standardize.claim("constant-columns", inputs=constant_columns, examples=12, edge=True)
def test_constant_column_is_only_centred(X, X_new):
    """A constant column has its mean subtracted, and is not divided."""
    expect_scaled(standardize(X, X_new), z_scores(X, X_new))


@standardize.claim("constant-columns", inputs=single_rows, examples=3, edge=True)
def test_standardizes_by_one_row(X, X_new):
    """With one training row, every column is constant."""
    expect_scaled(standardize(X, X_new), X_new - X)


@standardize.claim("constant-columns", inputs=rounded_constants, examples=8, edge=True)
def test_constant_despite_rounding(X, X_new):
    """A column such as 0.1, 0.1, 0.1 is constant, whatever its computed deviation is."""
    expect_scaled(standardize(X, X_new), X_new - X[0])


@standardize.claim("units-drop-out", inputs=rescaled_tables, examples=15, edge=True)
def test_z_scores_in_any_units(X, X_new):
    """Tiny and huge columns are standardised like any other."""
    expect_scaled(standardize(X, X_new), z_scores(X, X_new))


@standardize.claim("units-drop-out", inputs=distant_tables, examples=6, edge=True)
def test_z_scores_far_from_zero(X, X_new):
    """Columns far from zero are standardised like any other."""
    expect_scaled(standardize(X, X_new), z_scores(X, X_new))


@standardize.claim("constant-columns", edge=True)
def test_standardizes_close_values():
    """A column is not constant just because its values share their first twelve digits."""
    expect_scaled(standardize(*timestamps()), z_scores(*timestamps()))


@standardize.claim("constant-columns", edge=True)
def test_standardizes_repeated_values():
    """A column is not constant just because most of its values are equal."""
    expect_scaled(standardize(*repeated_values()), z_scores(*repeated_values()))


@min_max_scale.claim("min-max-scaling")
def test_share_of_training_range(X, X_new):
    """Each entry is its distance above its column's minimum in X, as a share of the range."""
    expect_scaled(min_max_scale(X, X_new), range_shares(X, X_new))


@min_max_scale.claim("min-max-scaling", examples=10)
def test_training_columns_span_0_to_1(X):
    """Applied to X itself, it makes every column run from 0 to 1."""
    Z = min_max_scale(X, X)
    expect_close(Z.min(axis=0), 0, "your column minima")
    expect_close(Z.max(axis=0), 1, "your column maxima")


@min_max_scale.claim("training-statistics-only", examples=10)
def test_new_values_may_leave_the_range(X):
    """New values beyond those of X land below 0 or above 1."""
    low, high = X.min(axis=0), X.max(axis=0)
    result = min_max_scale(X, np.array([2 * low - high, 2 * high - low]))
    expect_scaled(result, np.outer([-1, 2], np.ones(len(low))))


@min_max_scale.claim("integers", inputs=integer_tables, examples=12)
def test_scales_integers(X, X_new):
    """Tables of integers give fractions too."""
    expect_scaled(min_max_scale(X, X_new), range_shares(X, X_new))


@min_max_scale.claim("in-scikit-learn")
def test_scales_like_sklearn():
    """On real data the result is that of scikit-learn's MinMaxScaler."""
    expected = sklearn_scaled("MinMaxScaler", *wine())
    expect_scaled(min_max_scale(*wine()), expected, "scikit-learn's")


@min_max_scale.claim("which-models-it-changes")
def test_keeps_the_order_in_each_column():
    """On real data each column keeps its order, which is all that a decision tree looks at."""
    X, X_new = wine()
    before, after = (Z.argsort(axis=0, kind="stable") for Z in (X_new, min_max_scale(X, X_new)))
    expect_equal(after, before, "order after scaling", "order before")


@min_max_scale.claim("constant-columns", inputs=constant_columns, examples=12, edge=True)
def test_constant_column_is_only_shifted(X, X_new):
    """A constant column has its minimum subtracted, and is not divided."""
    expect_scaled(min_max_scale(X, X_new), range_shares(X, X_new))


@min_max_scale.claim("constant-columns", inputs=single_rows, examples=3, edge=True)
def test_scales_by_one_row(X, X_new):
    """With one training row, every column is constant."""
    expect_scaled(min_max_scale(X, X_new), X_new - X)


@min_max_scale.claim("units-drop-out", inputs=rescaled_tables, examples=15, edge=True)
def test_shares_in_any_units(X, X_new):
    """Tiny and huge columns are scaled like any other."""
    expect_scaled(min_max_scale(X, X_new), range_shares(X, X_new))


@min_max_scale.claim("units-drop-out", inputs=distant_tables, examples=6, edge=True)
def test_shares_far_from_zero(X, X_new):
    """Columns far from zero are scaled like any other."""
    expect_scaled(min_max_scale(X, X_new), range_shares(X, X_new))


@min_max_scale.claim("constant-columns", edge=True)
def test_scales_close_values():
    """A column is not constant just because its values share their first twelve digits."""
    expect_scaled(min_max_scale(*timestamps()), range_shares(*timestamps()))


@min_max_scale.claim("constant-columns", edge=True)
def test_scales_repeated_values():
    """A column is not constant just because most of its values are equal."""
    expect_scaled(min_max_scale(*repeated_values()), range_shares(*repeated_values()))
