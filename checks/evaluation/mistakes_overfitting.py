import numpy as np

from .test_overfitting import (
    curves,
    curves_by_size,
    diagnose,
    errors_on,
    learning_curve,
    mean_square,
    select_and_test,
    validation_curve,
    verdict_for,
)


def scoring_mistakes(function, right):
    """The mistakes in measuring an error, which both curves share."""

    @function.mistake("two-errors")
    def errors_summed(*arguments):
        """You add up the squared errors. Take their mean, so that sets of any size compare."""
        return right(*arguments, loss=lambda r: r @ r)

    errors_summed.also(lambda *arguments: right(*arguments, loss=lambda r: r @ r / 2))

    @function.mistake("two-errors")
    def not_squared_error(*arguments):
        """You use the root mean squared or the absolute error. Use the mean of the squares."""
        return right(*arguments, loss=lambda r: np.sqrt(mean_square(r)))

    not_squared_error.also(lambda *arguments: right(*arguments, loss=lambda r: np.abs(r).mean()))

    @function.mistake("two-errors")
    def averaged_before_squaring(*arguments):
        """You square the mean residual, in which errors cancel. Square each residual first."""
        return right(*arguments, loss=lambda r: r.mean() ** 2)

    @function.mistake("two-errors")
    def curves_swapped(*arguments):
        """The two results are in the wrong order. The training errors come first."""
        return right(*arguments)[::-1]


scoring_mistakes(validation_curve, curves)
scoring_mistakes(learning_curve, curves_by_size)


@validation_curve.mistake("two-errors")
def refitted_on_validation_rows(fits, X, y, X_val, y_val):
    """You fit again on the validation rows. Score the model that was fitted on X and y."""
    return errors_on(fits, X, y, X, y), errors_on(fits, X_val, y_val, X_val, y_val)


@validation_curve.mistake("two-errors")
def fitted_on_both_sets(fits, X, y, X_val, y_val):
    """The model is fitted on the validation rows too, so they are no longer new to it."""
    both = np.vstack([X, X_val]), np.concatenate([y, y_val])
    return errors_on(fits, *both, X, y), errors_on(fits, *both, X_val, y_val)


@validation_curve.mistake("two-errors")
def divided_by_training_size(fits, X, y, X_val, y_val):
    """You divide the validation error by the number of training rows. Use each set's own size."""
    return curves(fits, X, y, X_val, y_val, lambda r: r @ r / len(y))


@validation_curve.mistake("two-errors")
def errors_keep_integer_type(fits, X, y, X_val, y_val):
    """The errors are stored with the type of y, so integers cut off their fractions. Use floats."""
    return [errors.astype(y.dtype) for errors in curves(fits, X, y, X_val, y_val)]


@learning_curve.mistake("learning-curves")
def training_error_on_all_rows(fit, X, y, X_val, y_val, sizes):
    """The training error includes rows that the model never saw. Score only the first m."""
    return curves_by_size(fit, X, y, X, y, sizes)[1], curves_by_size(
        fit, X, y, X_val, y_val, sizes
    )[1]


@learning_curve.mistake("learning-curves")
def always_fitted_on_all_rows(fit, X, y, X_val, y_val, sizes):
    """Every model is fitted on all the rows. Give fit only the first m."""
    return np.hstack([curves([lambda *_: fit(X, y)], X[:m], y[:m], X_val, y_val) for m in sizes])


always_fitted_on_all_rows.also(
    lambda fit, X, y, X_val, y_val, sizes: curves_by_size(
        fit, X, y, X_val, y_val, [len(y)] * len(sizes)
    )
)


@learning_curve.mistake("learning-curves")
def validation_rows_cut(fit, X, y, X_val, y_val, sizes):
    """You cut the validation set to m rows as well. Score every model on all of it."""
    return np.hstack([curves([fit], X[:m], y[:m], X_val[:m], y_val[:m]) for m in sizes])


@learning_curve.mistake("learning-curves")
def one_row_too_many(fit, X, y, X_val, y_val, sizes):
    """You fit on m + 1 rows. The slice [:m] already holds m of them."""
    return curves_by_size(fit, X, y, X_val, y_val, [m + 1 for m in sizes])


@learning_curve.mistake("learning-curves")
def sizes_sorted(fit, X, y, X_val, y_val, sizes):
    """Your errors are in order of size. Keep the order in which the sizes are given."""
    return curves_by_size(fit, X, y, X_val, y_val, sorted(sizes))


@learning_curve.mistake("learning-curves")
def repeated_sizes_dropped(fit, X, y, X_val, y_val, sizes):
    """A repeated size gets only one entry, as in a dict. Give one for each entry of sizes."""
    return curves_by_size(fit, X, y, X_val, y_val, dict.fromkeys(sizes))


@diagnose.mistake("telling-them-apart")
def names_swapped(training_error, validation_error, target):
    """The two names are swapped. A model that overfits does well on its training rows."""
    return verdict_for(training_error > target, validation_error <= target)


@diagnose.mistake("telling-them-apart")
def training_error_asked_first(training_error, validation_error, target):
    """You look at the training error first. An acceptable validation error settles the matter."""
    if training_error > target:
        return "underfitting"
    return verdict_for(True, validation_error <= target)


@diagnose.mistake("telling-them-apart")
def any_gap_is_overfitting(training_error, validation_error, target):
    """You compare the two errors with each other. Some gap is normal: compare each with target."""
    return verdict_for(training_error < validation_error, validation_error <= target)


any_gap_is_overfitting.also(
    lambda training, validation, target: (
        "overfitting" if training < validation else verdict_for(False, validation <= target)
    )
)


@diagnose.mistake("telling-them-apart")
def gap_compared_with_target(training_error, validation_error, target):
    """You compare the gap between the errors with target. Compare the training error itself."""
    return verdict_for(validation_error - training_error > target, validation_error <= target)


@diagnose.mistake("telling-them-apart")
def target_itself_refused(training_error, validation_error, target):
    """You refuse an error that equals the target. Compare with <=, not <."""
    return verdict_for(training_error < target, validation_error < target)


target_itself_refused.also(lambda a, b, target: verdict_for(a < target, b <= target))
target_itself_refused.also(lambda a, b, target: verdict_for(a <= target, b < target))


def choose(fits, X, y, chosen_on, scored_on, pick=np.argmin):
    best = pick(errors_on(fits, X, y, *chosen_on))
    return best, errors_on(fits, X, y, *scored_on)[best]


def picks_lowest(rows):
    """A symptom, since these errors can tie: the winner is always lowest on the wrong rows."""

    def symptom(fits, X, y, X_val, y_val, X_test, y_test):
        best, _ = select_and_test(fits, X, y, X_val, y_val, X_test, y_test)
        errors = errors_on(fits, X, y, *{"training": (X, y), "test": (X_test, y_test)}[rows])
        if errors[best] > errors.min() + 1e-9 * errors.max():
            return False
        return best != errors_on(fits, X, y, X_val, y_val).argmin() or None

    return symptom


@select_and_test.mistake("nested-models", symptom=picks_lowest("training"))
def chosen_by_training_error(fits, X, y, X_val, y_val, X_test, y_test):
    """You choose by the training error, which rewards memorising. Use the validation error."""
    return choose(fits, X, y, (X, y), (X_test, y_test))


@select_and_test.mistake("choosing-overfits-too", symptom=picks_lowest("test"))
def chosen_by_test_error(fits, X, y, X_val, y_val, X_test, y_test):
    """You choose by the test error, which makes it too low. Choose by the validation error."""
    return choose(fits, X, y, (X_test, y_test), (X_test, y_test))


@select_and_test.mistake("choosing-overfits-too")
def validation_error_reported(fits, X, y, X_val, y_val, X_test, y_test):
    """You return the winner's validation error, which its luck flatters. Use the test rows."""
    return choose(fits, X, y, (X_val, y_val), (X_val, y_val))


@select_and_test.mistake("choosing-overfits-too")
def highest_error_wins(fits, X, y, X_val, y_val, X_test, y_test):
    """You choose the highest validation error. The lowest is best."""
    return choose(fits, X, y, (X_val, y_val), (X_test, y_test), np.argmax)


@select_and_test.mistake("choosing-overfits-too")
def stops_at_first_rise(fits, X, y, X_val, y_val, X_test, y_test):
    """You stop when the validation error first rises. It may fall again, so try every method."""

    def first_dip(errors):
        return np.argmax(np.diff(errors, append=np.inf) > 0)

    return choose(fits, X, y, (X_val, y_val), (X_test, y_test), first_dip)


@select_and_test.mistake("choosing-overfits-too")
def last_model_tested(fits, X, y, X_val, y_val, X_test, y_test):
    """You test the last model of your loop. Keep the winner's model, and test that."""
    return errors_on(fits, X, y, X_val, y_val).argmin(), errors_on(fits, X, y, X_test, y_test)[-1]


@select_and_test.mistake("choosing-overfits-too")
def winner_refitted(fits, X, y, X_val, y_val, X_test, y_test):
    """You refit the winner on other rows before you test it. Here it is fitted on X and y only."""
    best = errors_on(fits, X, y, X_val, y_val).argmin()
    both = np.vstack([X, X_val]), np.concatenate([y, y_val])
    return best, errors_on(fits, *both, X_test, y_test)[best]


@winner_refitted.also
def refitted_on_test_rows(fits, X, y, X_val, y_val, X_test, y_test):
    best = errors_on(fits, X, y, X_val, y_val).argmin()
    return best, errors_on(fits, X_test, y_test, X_test, y_test)[best]
