from functools import partial

import numpy as np

from checks.shared import datasets
from checks.shared.base_learners import fit_tree
from checks.shared.learners import fit_line
from mlkata.kit import (
    Floats,
    Number,
    Predictor,
    Spy,
    expect,
    expect_at_most,
    expect_close,
    learner,
    oracle,
)

from .comparisons import expect_beside_rows, expect_same_predictor


def targets(draw, n=None):
    n, loss = n or draw.size(2, 9), draw.choice("squared", "logistic")
    # Signs are fair targets for the squared loss too, so y does not give the loss away.
    has_signs = loss == "logistic" or draw.choice(False, False, True)
    return {"y": draw.signs(n) if has_signs else draw.array(n), "loss": loss}


def points(draw):
    problem = targets(draw)
    return {**problem, "scores": draw.array(len(problem["y"]))}


def extreme_points(draw):
    point = points(draw)
    return {**point, "scores": draw.rng.choice([-1000.0, -40, 0, 40, 1000], len(point["y"]))}


def problems(draw):
    n, d = draw.size(3, 10), draw.size(1, 3)
    schedule = {"rounds": draw.size(1, 5), "step": draw.choice(0.5, 0.1, 0.3, 1.5)}
    fit = draw.choice(fit_line, fit_stump)
    return {"fit": fit, "X": draw.array(n, d), **targets(draw, n), **schedule}


def no_rounds(draw):
    return {**problems(draw), "rounds": 0}


def rescaled_problems(draw):
    problem = problems(draw)
    y = draw.array(len(problem["y"])) * draw.choice(1e-9, 1e6)
    return {**problem, "y": y, "loss": "squared"}


def fit_stump(X, y):
    return fit_tree(X, y, depth=1)


def overshooting():
    return fit_stump, np.array([[0.0], [1.0]]), np.array([1.0, 3.0]), "squared", 3, 2.5


def queries(X):
    return np.vstack([X, X[::-1, ::-1] + 0.3])


def losses(y, scores, loss):
    return (scores - y) ** 2 / 2 if loss == "squared" else np.logaddexp(0, -y * scores)


def descent(y, scores, loss):
    """Minus the slope of each loss, by the complex step, which needs no formula for it."""
    if loss == "logistic":
        z = np.clip(y * scores, -500, 500) + 1e-30j * y
        return -np.log(1 + np.exp(-z)).imag / 1e-30
    return -((scores + 1e-30j - y) ** 2 / 2).imag / 1e-30


def best_constant(y, loss):
    """Where the slope is zero: the mean of y, or the score whose expected label is that mean."""
    return np.mean(y) if loss == "squared" else 2 * np.arctanh(np.mean(y))


def boosted(fit, X, y, loss, rounds, step, start=best_constant, direction=descent):
    """The starting score, and each round's targets and model."""
    first, wanted, models = start(y, loss), [], []
    scores = np.full(len(y), first)
    for _ in range(rounds):
        wanted.append(direction(y, scores, loss))
        models.append(fit(X, wanted[-1]))
        scores = scores + step * models[-1](X)
    return first, wanted, models


def predictor(start, models, step):
    return lambda X_new: start + step * sum((h(X_new) for h in models), np.zeros(len(X_new)))


def right_score(fit, X, y, loss, rounds, step):
    start, _, models = boosted(fit, X, y, loss, rounds, step)
    return predictor(start, models, step)


@oracle
def sklearn_training_predictions(X, y, rounds, step):
    from sklearn.ensemble import GradientBoostingRegressor

    model = GradientBoostingRegressor(
        n_estimators=rounds, learning_rate=step, max_depth=2, random_state=0
    )
    return model.fit(X, y).predict(X)


@learner(inputs=targets)
def initial_score(y, loss):
    return Number()


@learner(inputs=points)
def negative_gradient(y, scores, loss):
    return Floats(len(y))


@learner(inputs=problems, examples=20)
def fit_gradient_boosting(fit, X, y, loss, rounds, step):
    return Predictor(queries(X))


@initial_score.claim("initial-score")
def test_is_the_best_constant(y, loss):
    """It is the mean for the squared loss, and the log-odds of +1 for the logistic loss."""
    expect_close(initial_score(y, loss), best_constant(y, loss), "your score", "the minimiser")


@initial_score.claim("initial-score")
def test_slope_is_zero_on_real_data():
    """On real data the objective has slope zero there."""
    cases = {"squared": datasets.load("diabetes")[1], "logistic": datasets.binary()[1]}
    for loss, y in cases.items():
        slope = -descent(y, np.full(len(y), initial_score(y, loss)), loss).mean()
        expect_close(slope, 0, "mean slope at your score", scale=np.abs(y).max())


@initial_score.claim("initial-score", edge=True)
def test_rare_label():
    """It is right when one label in 20,000 differs from the rest."""
    for sign in (1.0, -1.0):
        y = np.where(np.arange(20_000) == 7, -sign, sign)
        expect_close(initial_score(y, "logistic"), sign * np.log(19_999), "your score")


@initial_score.claim("initial-score", edge=True)
def test_signs_with_the_squared_loss():
    """For the squared loss it is the mean, even if the targets look like labels."""
    expect_close(initial_score(np.array([1.0, 1.0, 1.0, -1.0]), "squared"), 0.5, "your score")


@negative_gradient.claim("negative-gradient")
def test_is_minus_the_derivative(y, scores, loss):
    """Each entry is minus the derivative of that example's loss by its score."""
    expect_close(negative_gradient(y, scores, loss), descent(y, scores, loss))


@negative_gradient.claim("training-loss-falls")
def test_points_downhill(y, scores, loss):
    """A unit step along it raises no example's loss."""
    after = losses(y, scores + negative_gradient(y, scores, loss), loss)
    expect_at_most("A loss rose.", after_your_step=after, before=losses(y, scores, loss))


@negative_gradient.claim("negative-gradient", inputs=extreme_points, examples=20, edge=True)
def test_huge_scores(y, scores, loss):
    """It is right for scores up to +-1000."""
    expect_close(negative_gradient(y, scores, loss), descent(y, scores, loss))


def expect_scores(fit, X, y, loss, rounds, step):
    found = fit_gradient_boosting(fit, X, y, loss, rounds, step)
    wanted = right_score(fit, X, y, loss, rounds, step)
    scale = max(np.abs(wanted(queries(X))).max(), np.abs(y).max())
    expect_same_predictor(found, wanted, queries(X), "your scores", scale=scale)


@fit_gradient_boosting.claim("fitting-the-gradient")
def test_models_fit_negative_gradients(fit, X, y, loss, rounds, step):
    """Each round fits the rows, unweighted, to the negative gradient at the scores so far."""
    spy = Spy(fit)
    fit_gradient_boosting(spy, X, y, loss, rounds, step)
    expect(len(spy.calls) >= rounds, "Too few models are fitted.", calls_of_fit=len(spy.calls))
    for t, wanted in enumerate(boosted(fit, X, y, loss, rounds, step)[1]):
        expect_beside_rows(spy.calls[t], (X, wanted), f"targets given to fit in round {t + 1}")


@fit_gradient_boosting.claim("shrinkage")
def test_score_adds_up_the_steps(fit, X, y, loss, rounds, step):
    """The score is the initial one plus step times every model's prediction."""
    expect_scores(fit, X, y, loss, rounds, step)


@fit_gradient_boosting.claim("training-loss-falls")
def test_training_loss_falls():
    """On real data, both losses keep falling as rounds are added, and the scores stay right."""
    for loss, (X, y) in {"squared": datasets.regression(), "logistic": datasets.binary()}.items():
        fitted = [fit_gradient_boosting(fit_stump, X, y, loss, t, 0.5) for t in (1, 2, 6, 30)]
        values = [losses(y, score(X), loss).sum() for score in fitted]
        expect(np.diff(values) < 0, "The loss did not fall.", after_1_2_6_and_30_rounds=values)
        expect_scores(fit_stump, X, y, loss, 30, 0.5)


@fit_gradient_boosting.claim("in-scikit-learn")
def test_matches_sklearn_on_real_data():
    """On real data the training predictions are those of GradientBoostingRegressor."""
    X, y = datasets.load("diabetes", rows=80)
    found = fit_gradient_boosting(partial(fit_tree, depth=2), X, y, "squared", 8, 0.3)(X)
    expect_close(found, sklearn_training_predictions(X, y, 8, 0.3), "yours", "scikit-learn's")


@fit_gradient_boosting.claim("initial-score", inputs=no_rounds, examples=6, edge=True)
def test_no_rounds(fit, X, y, loss, rounds, step):
    """With no rounds, every row gets the initial score."""
    expect_scores(fit, X, y, loss, rounds, step)


@fit_gradient_boosting.claim("shrinkage", inputs=rescaled_problems, examples=12, edge=True)
def test_any_units(fit, X, y, loss, rounds, step):
    """It is as accurate for tiny and for huge targets."""
    expect_scores(fit, X, y, loss, rounds, step)


@fit_gradient_boosting.claim("training-loss-falls", edge=True)
def test_step_that_overshoots():
    """Every round is run, even with a step so large that the loss rises."""
    expect_scores(*overshooting())


@fit_gradient_boosting.claim("shrinkage", examples=4, edge=True)
def test_ensembles_are_separate(fit, X, y, loss, rounds, step):
    """Fitting a second ensemble leaves the first as it was."""
    first = fit_gradient_boosting(Spy(fit), X, y, loss, rounds, step)
    fit_gradient_boosting(Spy(fit), X, -y, loss, rounds, step)
    wanted = right_score(fit, X, y, loss, rounds, step)(queries(X))
    expect_close(first(queries(X)), wanted, "the first one's scores")
