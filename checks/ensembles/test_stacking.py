import numpy as np

from checks.shared import datasets
from checks.shared.learners import fit_line, fit_mean, fit_nearest
from mlkata.kit import (
    Floats,
    Predictor,
    Spy,
    expect,
    expect_at_most,
    expect_close,
    generator,
    learner,
    oracle,
)

from .comparisons import expect_same_predictor
from .test_bagging import distinct_rows, queries, with_integers

METHODS = [fit_mean, fit_line, fit_nearest]


def fit_curve(X, y):
    """Not linear, so it matters whether predictions are averaged before it or after."""
    predict = fit_line(np.hstack([X, np.abs(X)]), y)
    return lambda X_new: predict(np.hstack([X_new, np.abs(X_new)]))


def fit_least_squares(X, y):
    return lambda X_new: X_new @ np.linalg.lstsq(X, y)[0]


def shuffled_folds(rng, fold_of):
    sides = [(fold_of != f, fold_of == f) for f in np.unique(fold_of)]
    return [tuple(rng.permutation(np.flatnonzero(side)) for side in pair) for pair in sides]


def stacks(draw, spare_rows=(1, 5)):
    k = draw.size(2, 4)
    n = k + draw.size(*spare_rows)
    fits = [METHODS[b] for b in draw.rng.permutation(3)[: draw.size(1, 3)]]
    data = {"X": distinct_rows(draw, n), "y": draw.array(n)}
    folds = shuffled_folds(draw.rng, draw.labels(n, k))
    return {"fits": fits, "fit_meta": draw.choice(fit_line, fit_curve), **data, "folds": folds}


def leave_one_out(draw):
    return stacks(draw, spare_rows=(0, 0))


def unusual_stacks(draw):
    """Integer data, and train sets that leave out more than the validation rows."""
    stack = stacks(draw, spare_rows=(3, 5))
    folds = [(train[: max(1, len(train) - 1)], held) for train, held in stack["folds"]]
    return with_integers(draw, {**stack, "folds": folds})


def blends(draw, make=stacks):
    stack = make(draw)
    train, holdout = stack.pop("folds")[0]
    return {**stack, "train": train, "holdout": holdout}


def unusual_blends(draw):
    return blends(draw, unusual_stacks)


def columns(models, X):
    return np.transpose([predict(X) for predict in models])


def fitted(fits, X, y, rows=slice(None)):
    return [fit(X[rows], y[rows]) for fit in fits]


def in_fold_order(fits, X, y, folds):
    return np.vstack([columns(fitted(fits, X, y, train), X[held]) for train, held in folds])


def held_out(folds):
    return np.concatenate([held for _, held in folds])


def out_of_fold(fits, X, y, folds):
    return in_fold_order(fits, X, y, folds)[held_out(folds).argsort()]


def chained(models, meta):
    return lambda X_new: meta(columns(models, X_new))


def stack_of(fits, fit_meta, X, y, folds):
    return chained(fitted(fits, X, y), fit_meta(out_of_fold(fits, X, y, folds), y))


def blend_of(fits, fit_meta, X, y, train, holdout):
    models = fitted(fits, X, y, train)
    return chained(models, fit_meta(columns(models, X[holdout]), y[holdout]))


def noise():
    """Random signs that have nothing to do with the features, and five folds."""
    rng = generator("pure noise")
    X, y = rng.standard_normal((100, 2)), rng.choice([-1.0, 1.0], 100)
    return X, y, shuffled_folds(rng, rng.permutation(100) % 5)


def real_problem():
    X, y = datasets.regression(rows=60)
    rng = generator("real folds")
    return X[:45], y[:45], shuffled_folds(rng, rng.permutation(45) % 4), X[45:]


@oracle
def sklearn_stack():
    """The out-of-fold predictions, and the stack's predictions for new rows."""
    from sklearn.ensemble import StackingRegressor
    from sklearn.linear_model import Ridge
    from sklearn.model_selection import cross_val_predict
    from sklearn.neighbors import KNeighborsRegressor

    X, y, folds, X_new = real_problem()
    ridge = Ridge(alpha=1, solver="cholesky", fit_intercept=False)
    bases = {"line": ridge, "nearest": KNeighborsRegressor(1, algorithm="kd_tree")}
    Z = np.transpose([cross_val_predict(base, X, y, cv=folds) for base in bases.values()])
    return Z, StackingRegressor(list(bases.items()), ridge, cv=folds).fit(X, y).predict(X_new)


@learner(inputs=stacks, examples=15)
def out_of_fold_predictions(fits, X, y, folds):
    return Floats(len(y), len(fits))


@learner(inputs=stacks, examples=12)
def fit_stacking(fits, fit_meta, X, y, folds):
    return Predictor(queries(X))


@learner(inputs=blends, examples=12)
def fit_blending(fits, fit_meta, X, y, train, holdout):
    return Predictor(queries(X))


def expect_out_of_fold(*arguments):
    expect_close(out_of_fold_predictions(*arguments), out_of_fold(*arguments), "your Z")


@out_of_fold_predictions.claim("out-of-fold-predictions")
def test_row_i_belongs_to_example_i(fits, X, y, folds):
    """Row i holds the predictions for example i by the models of its fold."""
    expect_out_of_fold(fits, X, y, folds)


@out_of_fold_predictions.claim("why-in-sample-fails")
def test_memorising_noise_earns_nothing():
    """On pure noise, a memorising model is perfect in sample but loses to the mean out of fold."""
    X, y, folds = noise()
    Z = out_of_fold_predictions([fit_mean, fit_nearest], X, y, folds)
    mean, nearest = ((Z.T - y) ** 2).mean(axis=1)
    summary = "No model can predict noise, so it must have seen the answers."
    expect(mean < nearest, summary, error_of_the_mean=mean, error_of_the_memoriser=nearest)


@out_of_fold_predictions.claim("in-scikit-learn")
def test_matches_cross_val_predict():
    """On real data each column is scikit-learn's cross_val_predict."""
    Z = out_of_fold_predictions([fit_line, fit_nearest], *real_problem()[:3])
    expect_close(Z, sklearn_stack()[0], "your Z", "scikit-learn's")


@out_of_fold_predictions.claim("out-of-fold-predictions", leave_one_out, examples=4, edge=True)
def test_one_row_in_each_fold(fits, X, y, folds):
    """It is right when each fold holds a single row."""
    expect_out_of_fold(fits, X, y, folds)


@out_of_fold_predictions.claim("out-of-fold-predictions", unusual_stacks, examples=10, edge=True)
def test_integer_targets_and_smaller_train_sets(fits, X, y, folds):
    """Integer data give fractional predictions, and a train set need not be all other rows."""
    expect_out_of_fold(fits, X, y, folds)


def expect_predictions(function, definition, fits, fit_meta, X, *rest):
    arguments = fits, fit_meta, X, *rest
    expect_same_predictor(function(*arguments), definition(*arguments), queries(X))


def expect_meta_data(function, Z, targets, fits, fit_meta, *rest):
    """The meta-model's examples may come in any order."""
    spy = Spy(fit_meta)
    function(fits, spy, *rest)
    expect(len(spy.calls) > 0, "fit_meta was not called before the function returned.")
    given, wanted = np.column_stack(spy.calls[-1]), np.column_stack([Z, targets])
    gaps = np.abs(given[:, None] - wanted).max(axis=2) if given.shape == wanted.shape else np.eye(1)
    matched = np.concatenate([gaps.min(axis=0), gaps.min(axis=1)]) <= 1e-6 * max(1, abs(Z).max())
    summary = "Each row shows the features of one example, and then its target."
    expect(matched, summary, given_to_fit_meta=given, expected_in_any_order=wanted)


def expect_no_late_fits(function, fits, fit_meta, X, *rest):
    spies = [Spy(fit) for fit in [fit_meta, *fits]]
    predict = function(spies[1:], spies[0], X, *rest)
    before = sum(len(spy.calls) for spy in spies)
    predict(X)
    expect(sum(len(spy.calls) for spy in spies) == before, "Each prediction fits models again.")


@fit_stacking.claim("out-of-fold-predictions", examples=8)
def test_meta_model_learns_out_of_fold(fits, fit_meta, X, y, folds):
    """The meta-model is fitted to the out-of-fold predictions, each beside its own target."""
    expect_meta_data(fit_stacking, out_of_fold(fits, X, y, folds), y, fits, fit_meta, X, y, folds)


@fit_stacking.claim("predicting")
def test_new_rows_use_refitted_models(fits, fit_meta, X, y, folds):
    """New rows pass through base models fitted on all the rows, and then the meta-model."""
    expect_predictions(fit_stacking, stack_of, fits, fit_meta, X, y, folds)


@fit_stacking.claim("predicting", examples=2)
def test_stack_is_fitted_once(fits, fit_meta, X, y, folds):
    """Predicting fits no model."""
    expect_no_late_fits(fit_stacking, fits, fit_meta, X, y, folds)


@fit_stacking.claim("why-in-sample-fails")
def test_stack_distrusts_a_memoriser():
    """On pure noise the stack predicts nearly 0, where in-sample stacking would copy the noise."""
    X, y, folds = noise()
    found = fit_stacking([fit_line, fit_nearest], fit_least_squares, X, y, folds)(X)
    summary = "The stack trusts a model that only memorises its labels."
    expect_at_most(summary, mean_square_of_your_predictions=np.mean(found**2), at_most=0.3)


@fit_stacking.claim("in-scikit-learn")
def test_matches_stacking_regressor():
    """On real data the predictions are those of StackingRegressor."""
    X, y, folds, X_new = real_problem()
    found = fit_stacking([fit_line, fit_nearest], fit_line, X, y, folds)(X_new)
    expect_close(found, sklearn_stack()[1], "your predictions", "scikit-learn's")


@fit_stacking.claim("predicting", inputs=unusual_stacks, examples=6, edge=True)
def test_stack_with_integer_targets(fits, fit_meta, X, y, folds):
    """It is right for integer targets, and for train sets that are not all the other rows."""
    expect_predictions(fit_stacking, stack_of, fits, fit_meta, X, y, folds)


@fit_blending.claim("blending", examples=8)
def test_meta_model_learns_on_holdout(fits, fit_meta, X, y, train, holdout):
    """The meta-model is fitted on the holdout rows, as predicted by models that never saw them."""
    Z = columns(fitted(fits, X, y, train), X[holdout])
    expect_meta_data(fit_blending, Z, y[holdout], fits, fit_meta, X, y, train, holdout)


@fit_blending.claim("blending")
def test_new_rows_use_the_same_models(fits, fit_meta, X, y, train, holdout):
    """New rows pass through those same base models, and then the meta-model."""
    expect_predictions(fit_blending, blend_of, fits, fit_meta, X, y, train, holdout)


@fit_blending.claim("blending", examples=2)
def test_blend_is_fitted_once(fits, fit_meta, X, y, train, holdout):
    """Predicting fits no model."""
    expect_no_late_fits(fit_blending, fits, fit_meta, X, y, train, holdout)


@fit_blending.claim("blending", examples=2)
def test_base_models_are_kept(fits, fit_meta, X, y, train, holdout):
    """Each base method is fitted once, since a random method would give another model."""
    spies = [Spy(fit) for fit in fits]
    fit_blending(spies, fit_meta, X, y, train, holdout)
    counts = [len(spy.calls) for spy in spies]
    summary = "A base method is fitted again. Keep the models that the meta-model learnt from."
    expect(max(counts) == 1, summary, calls_of_each_method=counts)


@fit_blending.claim("blending")
def test_tiny_holdout_is_overfitted():
    """On real data a holdout of 3 rows is fitted exactly, and predicts far worse than one of 60."""
    X, y = datasets.regression(rows=200)
    tiny, large = (
        fit_blending(METHODS, fit_least_squares, X, y, np.arange(60), 60 + np.arange(size))
        for size in (3, 60)
    )
    expect_close(tiny(X[60:63]), y[60:63], "your predictions for the holdout", "its targets")
    worse, better = (np.mean((predict(X[120:]) - y[120:]) ** 2) for predict in (tiny, large))
    summary = "These are the mean squared errors on new rows."
    expect(worse > 1.5 * better, summary, with_3_rows=worse, with_60_rows=better)


@fit_blending.claim("blending", inputs=unusual_blends, examples=6, edge=True)
def test_rows_in_neither_set(fits, fit_meta, X, y, train, holdout):
    """Rows in neither set are not used, and the targets may be integers."""
    expect_predictions(fit_blending, blend_of, fits, fit_meta, X, y, train, holdout)
