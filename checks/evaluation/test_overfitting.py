from functools import partial
from itertools import product

import numpy as np

from checks.shared import datasets
from checks.shared.learners import fit_line, fit_mean, fit_nearest
from checks.shared.nested_models import fit_first_columns, fit_polynomial
from mlkata.kit import (
    Anything,
    Floats,
    Indices,
    Number,
    Parts,
    expect,
    expect_at_most,
    expect_close,
    learner,
    oracle,
    unshown,
)

METHODS = [fit_mean, fit_line, fit_nearest, partial(fit_polynomial, degree=1)]


def fit_guesser(X, y, guesses):
    return lambda X_new: np.array(guesses)[X_new[:, 0].astype(int)]


def split_data(draw, *names):
    """Training rows, and one further set for each name. The sets may or may not differ in size."""
    n, d = draw.size(2, 9), draw.size(1, 3)
    data = {"X": draw.array(n, d), "y": draw.array(n)}
    for name in names:
        m = draw.size(1, 6)
        data |= {f"X_{name}": draw.array(m, d), f"y_{name}": draw.array(m)}
    return data


def some_methods(draw, fewest):
    count = draw.size(fewest, len(METHODS))
    return [METHODS[index] for index in draw.rng.permutation(len(METHODS))[:count]]


def comparisons(draw):
    return {"fits": some_methods(draw, 1), **split_data(draw, "val")}


def nested_comparisons(draw):
    fits = [partial(fit_polynomial, degree=degree) for degree in range(draw.size(2, 4))]
    return {"fits": fits, **split_data(draw, "val")}


def growing_samples(draw):
    data = split_data(draw, "val")
    sizes = 1 + draw.rng.permutation(len(data["y"]))[: draw.size(1, 4)]
    return {"fit": draw.choice(*METHODS), **data, "sizes": sizes.tolist()}


def error_triples(draw):
    """Three different numbers, in any order and any unit."""
    numbers = (1 + draw.rng.permutation(40)[:3]) * draw.choice(1.0, 2.0**-30, 1000.0)
    return dict(
        zip(["training_error", "validation_error", "target"], numbers.tolist(), strict=True)
    )


def selections(draw):
    """The winner is clear."""
    problem = {"fits": some_methods(draw, 2), **split_data(draw, "val", "test")}
    best, second, *_ = np.sort(errors_on(*list(problem.values())[:5]))
    draw.assume(second - best > 1e-3)
    return problem


def in_other_units(draw, problem):
    unit = draw.choice(1e-6, 1e6)
    return {name: unit * value if name[0] == "y" else value for name, value in problem.items()}


def rescaled_comparisons(draw):
    return in_other_units(draw, comparisons(draw))


def rescaled_samples(draw):
    return in_other_units(draw, growing_samples(draw))


def rescaled_selections(draw):
    return in_other_units(draw, selections(draw))


def integer_targets():
    """The mean of y is a fraction, and so are both of its errors."""
    return np.zeros((2, 1)), np.array([0, 1]), np.zeros((1, 1)), np.array([3])


def tied_selections(draw):
    problem = selections(draw)
    return {**problem, "fits": problem["fits"] * 2}


def mean_square(residual):
    return residual @ residual / len(residual)


def errors_on(fits, X, y, X_new, y_new, loss=mean_square):
    return np.array([loss(fit(X, y)(X_new) - y_new) for fit in fits])


def curves(fits, X, y, X_val, y_val, loss=mean_square):
    return errors_on(fits, X, y, X, y, loss), errors_on(fits, X, y, X_val, y_val, loss)


def curves_by_size(fit, X, y, X_val, y_val, sizes, loss=mean_square):
    return tuple(np.hstack([curves([fit], X[:m], y[:m], X_val, y_val, loss) for m in sizes]))


def verdict_for(training_is_acceptable, validation_is_acceptable):
    table = [["underfitting", "good"], ["overfitting", "good"]]
    return table[training_is_acceptable][validation_is_acceptable]


def real_split():
    X, y = datasets.regression()
    return X[:16], y[:16], X[16:40], y[16:40]


@oracle
def sklearn_curves(X, y, X_val, y_val, sizes):
    from sklearn.linear_model import Ridge
    from sklearn.model_selection import learning_curve

    rows = np.split(np.arange(len(y) + len(y_val)), [len(y)])
    _, training, validation = learning_curve(
        Ridge(alpha=1, solver="cholesky", fit_intercept=False),
        np.vstack([X, X_val]),
        np.concatenate([y, y_val]),
        train_sizes=sizes,
        cv=[rows],
        scoring="neg_mean_squared_error",
    )
    return -training[:, 0], -validation[:, 0]


@oracle
def sklearn_errors(X, y, X_new, y_new, counts):
    """The errors of least squares on the first k columns, for each k in counts."""
    from sklearn.linear_model import LinearRegression

    models = {k: LinearRegression(fit_intercept=False).fit(X[:, :k], y) for k in counts}
    return np.array([mean_square(models[k].predict(X_new[:, :k]) - y_new) for k in counts])


@learner(inputs=comparisons, examples=20)
def validation_curve(fits, X, y, X_val, y_val):
    return Parts(training_errors=Floats(len(fits)), validation_errors=Floats(len(fits)))


@learner(inputs=growing_samples, examples=20)
def learning_curve(fit, X, y, X_val, y_val, sizes):
    return Parts(training_errors=Floats(len(sizes)), validation_errors=Floats(len(sizes)))


@learner(inputs=error_triples, examples=60)
def diagnose(training_error, validation_error, target):
    return Anything()


@learner(inputs=selections, examples=20)
def select_and_test(fits, X, y, X_val, y_val, X_test, y_test):
    return Parts(best=Indices(below=len(fits)), test_error=Number())


def expect_curves(got, want, versus="expected"):
    scale = np.max(want) + 1e-20
    expect_close(got[0], want[0], "your training errors", versus, scale=scale)
    expect_close(got[1], want[1], "your validation errors", versus, scale=scale)


def expect_verdict(training_error, validation_error, target, verdict=None):
    verdict = verdict or verdict_for(training_error <= target, validation_error <= target)
    yours = diagnose(training_error, validation_error, target)
    is_right = isinstance(yours, str) and yours == verdict
    expect(is_right, "The verdict is wrong.", your_verdict=yours, expected=verdict)


def expect_winner(fits, X, y, X_val, y_val, X_test, y_test):
    best, test_error = select_and_test(fits, X, y, X_val, y_val, X_test, y_test)
    errors = errors_on(fits, X, y, X_val, y_val)
    summary = "Another method has a lower validation error."
    is_best = errors[best] <= errors.min() + 1e-9 * errors.max()
    expect(is_best, summary, your_best=best, validation_errors=errors)
    tests = errors_on(fits, X, y, X_test, y_test)
    expect_close(test_error, tests[best], "your test error", scale=tests.max() + 1e-20)


@validation_curve.claim("two-errors")
def test_scores_each_method_on_both_sets(fits, X, y, X_val, y_val):
    """Each method is fitted on the training rows, and scored on both sets of rows."""
    expect_curves(validation_curve(fits, X, y, X_val, y_val), curves(fits, X, y, X_val, y_val))


@validation_curve.claim("nested-models", inputs=nested_comparisons, examples=8)
def test_training_error_never_rises(fits, X, y, X_val, y_val):
    """For nested models the training error never rises with the complexity."""
    errors, _ = validation_curve(fits, X, y, X_val, y_val)
    expect_at_most("A larger model fits worse.", after=errors[1:], before=errors[:-1])


@validation_curve.claim("in-scikit-learn")
def test_validation_curve_on_real_data():
    """On real data both errors are those of scikit-learn's models."""
    (X, y, X_val, y_val), counts = real_split(), [1, 4, 10]
    fits = [partial(fit_first_columns, k=k) for k in counts]
    want = sklearn_errors(X, y, X, y, counts), sklearn_errors(X, y, X_val, y_val, counts)
    expect_curves(validation_curve(fits, X, y, X_val, y_val), want, "scikit-learn's")


@validation_curve.claim("two-errors", inputs=rescaled_comparisons, examples=5, edge=True)
def test_validation_curve_in_any_units(fits, X, y, X_val, y_val):
    """It is as accurate for tiny and for huge targets."""
    expect_curves(validation_curve(fits, X, y, X_val, y_val), curves(fits, X, y, X_val, y_val))


@validation_curve.claim("two-errors", edge=True)
def test_integer_targets():
    """Integer targets can have fractional errors."""
    arguments = [fit_mean], *integer_targets()
    expect_curves(validation_curve(*arguments), curves(*arguments))


@learning_curve.claim("learning-curves")
def test_fits_on_first_rows(fit, X, y, X_val, y_val, sizes):
    """Each model is fitted on the first m rows, and scored on them and on all validation rows."""
    arguments = fit, X, y, X_val, y_val, sizes
    expect_curves(learning_curve(*arguments), curves_by_size(*arguments))


@learning_curve.claim("the-size-of-the-gap")
def test_gap_closes_with_more_rows():
    """Averaged over all patterns of noise, the errors of a mean are 1 - 1/m and 1 + 1/m."""
    sizes, X, y_val = np.array([1, 2, 4]), np.zeros((4, 1)), np.array([2.0, 4.0])
    with unshown():
        found = [
            learning_curve(fit_mean, X, np.array(y), X[:2], y_val, sizes.tolist())
            for y in product([2.0, 4.0], repeat=4)
        ]
    expect_curves(np.mean(found, axis=0), (1 - 1 / sizes, 1 + 1 / sizes))


@learning_curve.claim("in-scikit-learn")
def test_learning_curve_on_real_data():
    """On real data the errors are those of scikit-learn's learning_curve."""
    X, y = datasets.regression(rows=300)
    arguments = X[:200], y[:200], X[200:], y[200:], [12, 200]
    expect_curves(
        learning_curve(fit_line, *arguments), sklearn_curves(*arguments), "scikit-learn's"
    )


@learning_curve.claim("learning-curves", inputs=rescaled_samples, examples=5, edge=True)
def test_learning_curve_in_any_units(fit, X, y, X_val, y_val, sizes):
    """It is as accurate for tiny and for huge targets."""
    arguments = fit, X, y, X_val, y_val, sizes
    expect_curves(learning_curve(*arguments), curves_by_size(*arguments))


@learning_curve.claim("learning-curves", edge=True)
def test_repeated_sizes():
    """A size that is given twice gets two entries, and the targets may be integers."""
    arguments = fit_mean, *integer_targets(), [2, 1, 2]
    expect_curves(learning_curve(*arguments), curves_by_size(*arguments))


@diagnose.claim("telling-them-apart")
def test_verdict_follows_target(training_error, validation_error, target):
    """The verdict follows from which of the two errors are acceptable."""
    expect_verdict(training_error, validation_error, target)


@diagnose.claim("telling-them-apart")
def test_tells_real_fits_apart():
    """On a noisy sine wave, degree 1 underfits, degree 3 is good and degree 9 overfits."""
    X, X_val = np.linspace(-1, 1, 10)[:, None], np.linspace(-1, 1, 41)[:, None]
    y, y_val = (np.sin(3 * A[:, 0]) + 0.2 * (-1) ** np.arange(len(A)) for A in (X, X_val))
    for degree, verdict in [(1, "underfitting"), (3, "good"), (9, "overfitting")]:
        errors = curves([partial(fit_polynomial, degree=degree)], X, y, X_val, y_val)
        expect_verdict(errors[0].item(), errors[1].item(), 0.1, verdict)


@diagnose.claim("telling-them-apart", edge=True)
def test_error_equal_to_target():
    """An error that equals the target is acceptable, and any error may be 0."""
    for errors in [(1.0, 2.0), (2.0, 3.0), (3.0, 2.0), (0.0, 3.0)]:
        expect_verdict(*errors, 2.0)
    expect_verdict(0.0, 0.0, 0.0)


@select_and_test.claim("choosing-overfits-too")
def test_validation_chooses_and_test_scores(fits, X, y, X_val, y_val, X_test, y_test):
    """The winner has the lowest validation error, and is then scored on the test rows."""
    expect_winner(fits, X, y, X_val, y_val, X_test, y_test)


@select_and_test.claim("choosing-overfits-too")
def test_lucky_winner_is_exposed():
    """Among blind guessers the winner's validation error is 0, but its mean test error is 1/2."""
    fits = [partial(fit_guesser, guesses=guesses) for guesses in product([0.0, 1.0], repeat=3)]
    X = np.arange(3.0)[:, None]
    found = [
        select_and_test(fits, X, np.zeros(3), X, np.array([1.0, 0, 1]), X, np.array(y_test))[1]
        for y_test in product([0.0, 1.0], repeat=3)
    ]
    expect_close(np.mean(found), 0.5, "your mean test error")


@select_and_test.claim("in-scikit-learn")
def test_selection_on_real_data():
    """On real data it chooses how many columns to use, and scores that choice."""
    X, y = datasets.regression()
    fits = [partial(fit_first_columns, k=k) for k in range(1, 11)]
    expect_winner(fits, *real_split(), X[40:], y[40:])


@select_and_test.claim("choosing-overfits-too", inputs=tied_selections, examples=4, edge=True)
def test_tied_methods(fits, X, y, X_val, y_val, X_test, y_test):
    """When methods tie, one of them wins."""
    expect_winner(fits, X, y, X_val, y_val, X_test, y_test)


@select_and_test.claim("choosing-overfits-too", inputs=rescaled_selections, examples=14, edge=True)
def test_selection_in_any_units(fits, X, y, X_val, y_val, X_test, y_test):
    """The same method wins when the targets are tiny or huge."""
    expect_winner(fits, X, y, X_val, y_val, X_test, y_test)
