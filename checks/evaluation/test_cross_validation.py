from itertools import combinations

import numpy as np

from checks.shared import datasets
from checks.shared.learners import fit_line, fit_mean, fit_nearest
from mlkata.kit import (
    Indices,
    ListOf,
    Number,
    Parts,
    Spy,
    expect,
    expect_close,
    expect_equal,
    generator,
    learner,
    oracle,
)

#: Sizes (n, k) at which floats fall short of n: by multiplying, and by adding up.
ROUNDED_DOWN = (15, 11), (8, 6)


def splits(draw):
    k = draw.size(2, 7)
    return {"n": k + draw.size(1, 14), "k": k, "rng": draw.generator()}


def extreme_splits(draw):
    n = draw.choice(2, 3, 12, 103, 300)
    return {"n": n, "k": draw.choice(n, 2, min(n, 10)), "rng": draw.generator()}


def uneven_folds(draw, n, k):
    fold_of = draw.labels(n, k)
    return [(np.flatnonzero(fold_of != f), np.flatnonzero(fold_of == f)) for f in range(k)]


def experiments(draw, spare_rows=(1, 8)):
    """The first column numbers the rows, so no two are equal and no two neighbours tie."""
    k = draw.size(2, 5)
    n, d = k + draw.size(*spare_rows), draw.size(1, 3)
    X = np.column_stack([2.0 ** np.arange(n), draw.grid(n, d - 1, high=1) / 4])
    fit = draw.choice(fit_mean, fit_line, fit_nearest)
    return {"fit": fit, "X": X, "y": draw.array(n), "folds": uneven_folds(draw, n, k)}


def leave_one_out(draw):
    return experiments(draw, spare_rows=(0, 0))


def unusual_folds(draw):
    """The indices are in no order, and each pair leaves a row out, as folds over time do."""
    case = experiments(draw, spare_rows=(4, 8))
    order = draw.rng.permutation(len(case["y"]))
    return {**case, "folds": [(order[:cut], order[cut : cut + 2]) for cut in (1, 3)]}


def fold_residuals(fit, X, y, folds):
    return [fit(X[train], y[train])(X[held]) - y[held] for train, held in folds]


def definition(fit, X, y, folds):
    return sum(r @ r / len(r) for r in fold_residuals(fit, X, y, folds)) / len(folds)


@oracle
def sklearn_folds_and_error(X, y, k):
    from sklearn.linear_model import Ridge
    from sklearn.model_selection import KFold, cross_val_score

    folds = list(KFold(k, shuffle=True, random_state=0).split(X))
    model = Ridge(alpha=1, solver="cholesky", fit_intercept=False)
    return folds, -cross_val_score(model, X, y, cv=folds, scoring="neg_mean_squared_error").mean()


@oracle
def sklearn_sizes(n, k):
    from sklearn.model_selection import KFold

    return sorted(len(validation) for _, validation in KFold(k).split(np.zeros(n)))


@learner(inputs=splits)
def kfold_indices(n, k, rng):
    return ListOf(Parts(train=Indices(None, below=n), validation=Indices(None, below=n)), k)


@learner(inputs=experiments)
def cross_validate(fit, X, y, folds):
    return Number()


def expect_partition(folds, n):
    validations = [validation for _, validation in folds]
    times = np.bincount(np.concatenate(validations), minlength=n)
    summary = "Each row must be in exactly one validation set."
    expect(times == 1, summary, your_validation_sets=validations, times_each_row_is_held_out=times)


def expect_complements(folds, n):
    for train, validation in folds:
        others = np.setdiff1d(np.arange(n), validation)
        summary = f"This is the fold whose validation rows are {validation.tolist()}."
        expect_equal(np.sort(train), others, "your train rows", "all other rows", summary)


def sizes(folds):
    return sorted(len(validation) for _, validation in folds)


@kfold_indices.claim("folds")
def test_each_row_held_out_once(n, k, rng):
    """The validation sets are a partition of the rows."""
    expect_partition(kfold_indices(n, k, rng), n)


@kfold_indices.claim("folds")
def test_train_is_the_rest(n, k, rng):
    """Each train set holds exactly the rows outside its validation set."""
    expect_complements(kfold_indices(n, k, rng), n)


@kfold_indices.claim("folds")
def test_sizes_within_one(n, k, rng):
    """The sizes of the validation sets differ by at most 1."""
    found = sizes(kfold_indices(n, k, rng))
    expect(found[-1] - found[0] <= 1, "The folds are uneven.", your_sizes=found)


@kfold_indices.claim("why-shuffle")
def test_rows_are_shuffled():
    """Over many generators, any two rows sometimes share a fold and sometimes do not."""
    n, k, draws = 7, 3, 120
    together = dict.fromkeys(combinations(range(n), 2), 0)
    for number in range(draws):
        for _, validation in kfold_indices(n, k, generator("shuffle", number)):
            for pair in combinations(sorted(set(validation.tolist())), 2):
                together[pair] += 1
    # A pair shares a fold with probability 5/21, so a false alarm has 21 * (16/21)^120 < 1e-12.
    for pair, times in together.items():
        summary = (
            f"Rows {pair[0]} and {pair[1]} shared a fold in {times} of {draws} calls like this."
        )
        expect(0 < times < draws, summary)


@kfold_indices.claim("folds", inputs=extreme_splits, examples=10, edge=True)
def test_extreme_sizes(n, k, rng):
    """From two folds to one for each row, the folds are valid and have scikit-learn's sizes."""
    folds = kfold_indices(n, k, rng)
    expect_partition(folds, n)
    expect_complements(folds, n)
    expect_equal(sizes(folds), sklearn_sizes(n, k), "your sizes", "scikit-learn's")


@kfold_indices.claim("folds", edge=True)
def test_no_row_is_rounded_away():
    """Every row is held out, even where k steps of n / k add up to just under n in floats."""
    for n, k in ROUNDED_DOWN:
        expect_partition(kfold_indices(n, k, generator("rounding")), n)


@cross_validate.claim("no-peeking", examples=12)
def test_models_see_only_train_rows(fit, X, y, folds):
    """Each fold's model is fitted on that fold's train rows, and on no row that it scores."""
    spy = Spy(fit)
    cross_validate(spy, X, y, folds)
    seen = [np.flatnonzero(np.isin(X[:, 0], rows[:, 0])).tolist() for rows, _ in spy.calls]
    wanted = [train.tolist() for train, _ in folds]
    summary = "Some fold's model was not fitted on exactly its train rows."
    expect([rows in seen for rows in wanted], summary, rows_given_to_fit=seen, train_rows=wanted)


@cross_validate.claim("the-estimate")
def test_mean_of_fold_errors(fit, X, y, folds):
    """The result is the mean over the folds of each fold's mean squared error."""
    expect_close(cross_validate(fit, X, y, folds), definition(fit, X, y, folds))


@cross_validate.claim("in-scikit-learn")
def test_matches_sklearn_on_real_data():
    """On real data the error is that of scikit-learn's cross_val_score."""
    X, y = datasets.regression()
    folds, error = sklearn_folds_and_error(X, y, 7)
    expect_close(cross_validate(fit_line, X, y, folds), error, versus="scikit-learn's")


@cross_validate.claim("the-choice-of-k", inputs=leave_one_out, examples=6, edge=True)
def test_one_row_in_each_fold(fit, X, y, folds):
    """It is right when each fold holds a single row."""
    expect_close(cross_validate(fit, X, y, folds), definition(fit, X, y, folds))


@cross_validate.claim("no-peeking", inputs=unusual_folds, examples=6, edge=True)
def test_folds_are_used_as_given(fit, X, y, folds):
    """It is right when the indices are in no order, and some rows are in neither part of a pair."""
    expect_close(cross_validate(fit, X, y, folds), definition(fit, X, y, folds))
