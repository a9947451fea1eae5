import numpy as np

from checks.shared.base_learners import average
from checks.shared.learners import fit_line, fit_mean
from mlkata.kit import Spy, close

from .test_stacking import (
    blend_of,
    chained,
    columns,
    fit_blending,
    fit_stacking,
    fitted,
    in_fold_order,
    out_of_fold,
    out_of_fold_predictions,
    real_problem,
    stack_of,
)


@out_of_fold_predictions.mistake("out-of-fold-predictions")
def left_in_fold_order(fits, X, y, folds):
    """The rows are in the order of the folds, so they no longer line up with y. Write each fold's
    predictions into Z[validation].
    """
    return in_fold_order(fits, X, y, folds)


@out_of_fold_predictions.mistake("out-of-fold-predictions")
def shuffled_within_folds(fits, X, y, folds):
    """A fold's predictions land on the wrong rows of that fold. Its indices are not sorted, so
    read and write with the same index array.
    """
    Z = np.zeros((len(y), len(fits)))
    for train, held in folds:
        Z[np.sort(held)] = columns(fitted(fits, X, y, train), X[held])
    return Z


@out_of_fold_predictions.mistake("why-in-sample-fails")
def fitted_on_all_rows(fits, X, y, folds):
    """The models are fitted on all the rows, so each has seen the answers. Fit on train only."""
    return columns(fitted(fits, X, y), X)


@out_of_fold_predictions.mistake("why-in-sample-fails")
def fitted_on_validation_rows(fits, X, y, folds):
    """Each model is fitted on the rows that it predicts. A pair is (train, validation)."""
    return out_of_fold(fits, X, y, [(held, held) for _, held in folds])


@out_of_fold_predictions.mistake("out-of-fold-predictions")
def only_one_fold(fits, X, y, folds):
    """Only one fold's rows are filled in. Make Z before the loop, and return it after."""
    return out_of_fold(fits, X, y, folds) * np.isin(np.arange(len(y)), folds[0][1])[:, None]


only_one_fold.also(lambda fits, X, y, folds: only_one_fold.versions[0](fits, X, y, folds[::-1]))


@out_of_fold_predictions.mistake("out-of-fold-predictions")
def stored_as_integers(fits, X, y, folds):
    """Z takes the type of X or y, so integers cut off the fractions. Make it with np.zeros."""
    return out_of_fold(fits, X, y, folds).astype(y.dtype)


stored_as_integers.also(lambda fits, X, y, folds: out_of_fold(fits, X, y, folds).astype(X.dtype))


@out_of_fold_predictions.mistake("out-of-fold-predictions")
def train_rows_ignored(fits, X, y, folds):
    """You fit on every row outside the validation set. Use the train rows that you are given."""
    rows = np.arange(len(y))
    return out_of_fold(fits, X, y, [(np.setdiff1d(rows, held), held) for _, held in folds])


@fit_stacking.mistake("why-in-sample-fails")
def meta_model_fitted_in_sample(fits, fit_meta, X, y, folds):
    """The meta-model learns from predictions for rows that the base models have seen, so it trusts
    whichever memorises best. Give it the out-of-fold predictions.
    """
    models = fitted(fits, X, y)
    return chained(models, fit_meta(columns(models, X), y))


@fit_stacking.mistake("out-of-fold-predictions")
def predictions_beside_wrong_targets(fits, fit_meta, X, y, folds):
    """The predictions are in the order of the folds, but y is not. Put them back in row order."""
    return chained(fitted(fits, X, y), fit_meta(in_fold_order(fits, X, y, folds), y))


@fit_stacking.mistake("predicting")
def base_models_not_refitted(fits, fit_meta, X, y, folds):
    """New rows go through models that were fitted on folds. Fit each method again on all rows."""
    meta = fit_meta(out_of_fold(fits, X, y, folds), y)
    return chained(fitted(fits, X, y, folds[-1][0]), meta)


@base_models_not_refitted.also
def fold_models_averaged(fits, fit_meta, X, y, folds):
    models = [average([fit(X[train], y[train]) for train, _ in folds]) for fit in fits]
    return chained(models, fit_meta(out_of_fold(fits, X, y, folds), y))


@fit_stacking.mistake("the-meta-model")
def plain_average(fits, fit_meta, X, y, folds):
    """You average the base models. Pass their predictions to the meta-model instead."""
    return average(fitted(fits, X, y))


@fit_stacking.mistake("predicting")
def reshaped_not_transposed(fits, fit_meta, X, y, folds):
    """You reshape the (B, m) predictions, which mixes up the rows. Transpose them instead."""
    models, meta = fitted(fits, X, y), fit_meta(out_of_fold(fits, X, y, folds), y)
    return lambda X_new: meta(columns(models, X_new).T.reshape(len(X_new), -1))


def fits_while_predicting(function, definition, *split):
    X, y, _, _ = real_problem()
    spy = Spy(fit_line)
    predict = function([spy, fit_mean], fit_line, X, y, *split)
    spy.calls.clear()
    wanted = definition([fit_line, fit_mean], fit_line, X, y, *split)(X)
    return close(predict(X), wanted) and len(spy.calls) > 0


@fit_stacking.mistake(
    "predicting", symptom=lambda: fits_while_predicting(fit_stacking, stack_of, real_problem()[2])
)
def fitted_while_predicting(fits, fit_meta, X, y, folds):
    """The base models are fitted inside predict, so every call repeats the work. Fit them first."""
    meta = fit_meta(out_of_fold(fits, X, y, folds), y)
    return lambda X_new: chained(fitted(fits, X, y), meta)(X_new)


@fit_blending.mistake("blending")
def base_models_saw_holdout(fits, fit_meta, X, y, train, holdout):
    """The base models are fitted on all the rows, so the holdout leaks. Fit them on train only."""
    return blend_of(fits, fit_meta, X, y, slice(None), holdout)


@fit_blending.mistake("blending")
def meta_model_saw_train_rows(fits, fit_meta, X, y, train, holdout):
    """The meta-model is fitted on rows that the base models have seen. Use the holdout only."""
    return blend_of(fits, fit_meta, X, y, train, train)


meta_model_saw_train_rows.also(lambda *arguments: blend_of(*arguments[:-1], slice(None)))


@fit_blending.mistake("blending")
def holdout_ignored(fits, fit_meta, X, y, train, holdout):
    """The meta-model is fitted on every row outside train. Use the holdout that you are given."""
    return blend_of(fits, fit_meta, X, y, train, np.setdiff1d(np.arange(len(y)), train))


@fit_blending.mistake("blending")
def sets_swapped(fits, fit_meta, X, y, train, holdout):
    """The two sets are swapped. The base models get train, and the meta-model the holdout."""
    return blend_of(fits, fit_meta, X, y, holdout, train)


@fit_blending.mistake("blending")
def base_models_refitted(fits, fit_meta, X, y, train, holdout):
    """You refit the base models on all the rows. A blend keeps the ones fitted on train."""
    meta = fit_meta(columns(fitted(fits, X, y, train), X[holdout]), y[holdout])
    return chained(fitted(fits, X, y), meta)


@fit_blending.mistake(
    "blending", symptom=lambda: fits_while_predicting(fit_blending, blend_of, *real_problem()[2][0])
)
def blend_fitted_while_predicting(fits, fit_meta, X, y, train, holdout):
    """The base models are fitted again inside predict. Keep the ones that you already have."""
    meta = fit_meta(columns(fitted(fits, X, y, train), X[holdout]), y[holdout])
    return lambda X_new: chained(fitted(fits, X, y, train), meta)(X_new)
