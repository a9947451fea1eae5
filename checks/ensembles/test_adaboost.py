import numpy as np

from checks.shared import datasets
from checks.shared.base_learners import fit_weighted_stump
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


def errors(draw):
    return {"error": float(draw.uniform(0.02, 0.48, 1)[0]) + draw.choice(0, 0, 0.5)}


def extreme_errors(draw):
    return {"error": draw.choice(0.5, 1e-12, 1e-9, 1e-5, 1 - 1e-6, 0.4999)}


def updates(draw):
    """The predictions are right for some examples and wrong for others."""
    n = draw.size(2, 8)
    y, shares = draw.signs(n), draw.rng.multinomial(20 - n, np.full(n, 1 / n)) + 1
    alpha = draw.positive(0.1, 3) * draw.choice(1, 1, -1)
    return {"weights": shares / 20, "y": y, "predictions": y * draw.signs(n), "alpha": alpha}


def extreme_updates(draw):
    update = updates(draw)
    weights = update["weights"] * draw.rng.choice([1, 1, 1e-15], len(update["y"]))
    predictions = draw.choice(update["predictions"], update["y"], -update["y"])
    alpha = draw.choice(20.0, 0.0, -20.0)
    return {
        **update,
        "weights": weights / weights.sum(),
        "predictions": predictions,
        "alpha": alpha,
    }


def problems(draw):
    """No stump is perfect, and none is as bad as chance."""
    n, d, rounds = draw.size(4, 12), draw.size(1, 3), draw.size(1, 6)
    X, y = draw.array(n, d), draw.signs(n)
    found = np.array([error for _, error, _ in history(fit_weighted_stump, X, y, rounds)])
    draw.assume(((found > 0) & (found < 0.49)).all())
    return {"fit": fit_weighted_stump, "X": X, "y": y, "rounds": rounds}


def separable_problems(draw):
    """The second learner wastes the first round, so a perfect model turns up in the second."""
    n, d = draw.choice(3, 5, 7, 9), draw.size(1, 2)
    X = draw.rng.permutation(n * d).reshape(n, d).astype(float)
    y = np.where(X[:, -1] <= np.median(X[:, -1]), 1.0, -1.0) * draw.choice(1, -1)
    fit = draw.choice(fit_weighted_stump, fit_constant_at_first)
    return {"fit": fit, "X": X, "y": y, "rounds": draw.size(2, 4)}


def fit_constant_at_first(X, y, weights):
    if np.ptp(weights) > 1e-9:
        return fit_weighted_stump(X, y, weights)
    return lambda X_new: np.full(len(X_new), np.sign(y.sum()))


def fit_all_but_lightest(X, y, weights):
    labels = y.copy()
    labels[np.where(weights <= 1.001 * weights.min(), X[:, 0], np.inf).argmin()] *= -1
    return lambda X_new: labels[np.abs(X_new[:, :1] - X[:, 0]).argmin(axis=1)]


def shrinking_errors():
    """The one mistake moves to ever lighter rows, so the error halves each round, to 1e-11."""
    return fit_all_but_lightest, np.arange(34.0)[:, None], np.resize([1.0, -1.0], 34), 32


def fit_constant_then_exact(X, y, weights):
    if np.ptp(weights) > 1e-9:
        return lambda X_new: np.sign(X_new[:, 0])
    return lambda X_new: np.ones(len(X_new))


def barely_better_than_chance():
    """The first model has the error 0.4995, and the second is perfect."""
    y = np.resize([1.0, -1.0], 1001)
    return fit_constant_then_exact, y[:, None], y, 2


def fit_sklearn_stump(X, y, weights):
    from sklearn.tree import DecisionTreeClassifier

    return DecisionTreeClassifier(max_depth=1, random_state=0).fit(X, y, weights).predict


def queries(X):
    return np.vstack([X, X[::-1, ::-1] + 0.25])


def best_alpha(error):
    return (np.log1p(-error) - np.log(error)) / 2


def updated(weights, y, predictions, alpha):
    scaled = np.where(predictions == y, weights, weights * np.exp(2 * alpha))
    return scaled / scaled.sum()


def history(fit, X, y, rounds):
    """Each round's (weights, error, model). The weights come from the loss, not from an update."""
    scores, found = np.zeros(len(y)), []
    for _ in range(rounds):
        weights = np.exp(-y * scores) / np.exp(-y * scores).sum()
        predict = fit(X, y, weights)
        error = weights[predict(X) != y].sum()
        found.append((weights, error, predict))
        if error == 0:
            break
        scores += best_alpha(error) * predict(X)
    return found


def right_score(fit, X, y, rounds):
    found = history(fit, X, y, rounds)
    if found[-1][1] == 0:
        return found[-1][2]
    return lambda X_new: sum(best_alpha(error) * predict(X_new) for _, error, predict in found)


@oracle
def sklearn_scores(X, y, rounds):
    """Its weights are twice our alphas, and its scores are scaled by 2 over their sum."""
    from sklearn.ensemble import AdaBoostClassifier

    model = AdaBoostClassifier(n_estimators=rounds, learning_rate=1, random_state=0).fit(X, y)
    return model.decision_function(X) * model.estimator_weights_.sum() / 4


@learner(inputs=errors, examples=20)
def learner_weight(error):
    return Number()


@learner(inputs=updates)
def reweight(weights, y, predictions, alpha):
    return Floats(len(y))


@learner(inputs=problems, examples=15)
def fit_adaboost(fit, X, y, rounds):
    return Predictor(queries(X))


@learner_weight.claim("learner-weight")
def test_alpha_minimises_exponential_loss(error):
    """It is the alpha at which the exponential loss has slope zero."""
    expect_close(learner_weight(error), best_alpha(error), "your alpha", "the minimiser")


@learner_weight.claim("the-training-error-bound")
def test_loss_shrinks_by_known_factor(error):
    """At that alpha the loss is multiplied by 2 sqrt(error (1 - error))."""
    alpha = learner_weight(error)
    factor = (1 - error) * np.exp(-alpha) + error * np.exp(alpha)
    expect_close(factor, 2 * np.sqrt(error * (1 - error)), "your factor")


@learner_weight.claim("learner-weight", inputs=extreme_errors, edge=True)
def test_extreme_errors(error):
    """It is 0 for an error of 1/2, and stays accurate for errors near 0 and 1."""
    expect_close(learner_weight(error), best_alpha(error), "your alpha", "the minimiser")


@reweight.claim("reweighting")
def test_weights_sum_to_one(weights, y, predictions, alpha):
    """The new weights sum to 1."""
    expect_close(reweight(weights, y, predictions, alpha).sum(), 1, "sum of your weights")


@reweight.claim("reweighting")
def test_mistakes_gain_weight(weights, y, predictions, alpha):
    """Against the other examples, each mistake gains the factor exp(2 alpha)."""
    arguments = weights, y, predictions, alpha
    expect_close(reweight(*arguments), updated(*arguments), "your weights")


@reweight.claim("reweighting")
def test_new_error_is_a_half(weights, y, predictions):
    """With the best alpha, the last learner's error under the new weights is 1/2."""
    wrong = predictions != y
    new = reweight(weights, y, predictions, best_alpha(weights @ wrong))
    expect_close(new @ wrong, 0.5, "its error under your weights")


@reweight.claim("reweighting", inputs=extreme_updates, examples=20, edge=True)
def test_tiny_weights(weights, y, predictions, alpha):
    """Tiny weights stay accurate, even if the predictions are all right or all wrong."""
    wanted = updated(weights, y, predictions, alpha)
    expect_close(reweight(weights, y, predictions, alpha), wanted, "your weights", scale=wanted)


def expect_scores(fit, X, y, rounds):
    wanted = right_score(fit, X, y, rounds)
    expect_same_predictor(fit_adaboost(fit, X, y, rounds), wanted, queries(X), "your scores")


def calls_of_fit(fit, X, y, rounds):
    spy = Spy(fit)
    fit_adaboost(spy, X, y, rounds)
    return spy.calls


@fit_adaboost.claim("exponential-loss")
def test_examples_weighted_by_their_loss(fit, X, y, rounds):
    """Each round weights the examples by their share of the ensemble's exponential loss."""
    given = calls_of_fit(fit, X, y, rounds)
    expect(len(given) >= rounds, "Too few models are fitted.", calls_of_fit=len(given))
    for t, (weights, _, _) in enumerate(history(fit, X, y, rounds)):
        expect_beside_rows(given[t], (X, y, weights), f"weights given to fit in round {t + 1}")


@fit_adaboost.claim("the-ensemble")
def test_score_is_weighted_vote(fit, X, y, rounds):
    """The score adds up every model's prediction times its alpha."""
    expect_scores(fit, X, y, rounds)


@fit_adaboost.claim("the-training-error-bound")
def test_training_error_bound():
    """Over 60 rounds on real data, the mean loss is the product bound and the error is below it."""
    X, y = datasets.binary(rows=50, columns=3)
    found = np.array([error for _, error, _ in history(fit_weighted_stump, X, y, 60)])
    bound = np.prod(2 * np.sqrt(found * (1 - found)))
    margins = y * fit_adaboost(fit_weighted_stump, X, y, 60)(X)
    expect_at_most("The bound fails.", your_training_error=np.mean(margins <= 0), bound=bound)
    expect_close(np.exp(-margins).mean(), bound, "your mean loss", "the bound", scale=bound)


@fit_adaboost.claim("in-scikit-learn")
def test_matches_sklearn_on_real_data():
    """On real data, with its stumps, the scores are scikit-learn's after rescaling."""
    X, y = datasets.binary(rows=80, columns=5)
    found = fit_adaboost(fit_sklearn_stump, X, y, 6)(X)
    expect_close(found, sklearn_scores(X, y, 6), "your scores", "scikit-learn's")


@fit_adaboost.claim("a-perfect-learner", inputs=separable_problems, examples=14, edge=True)
def test_perfect_learner(fit, X, y, rounds):
    """A model without mistakes is returned alone, in whichever round it turns up."""
    expect_scores(fit, X, y, rounds)


@fit_adaboost.claim("a-perfect-learner", edge=True)
def test_nearly_perfect_learners():
    """An error that is tiny but not zero gets its full alpha."""
    expect_scores(*shrinking_errors())


@fit_adaboost.claim("learner-weight", edge=True)
def test_useless_learner():
    """On XOR every stump has error 1/2, so the score stays 0."""
    X = np.array([[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]])
    expect_scores(fit_weighted_stump, X, np.array([-1.0, 1.0, 1.0, -1.0]), 3)


@fit_adaboost.claim("learner-weight", edge=True)
def test_barely_useful_learner():
    """Boosting goes on after an error just below 1/2."""
    expect_scores(*barely_better_than_chance())


@fit_adaboost.claim("the-ensemble", examples=4, edge=True)
def test_ensembles_are_separate(fit, X, y, rounds):
    """Fitting a second ensemble leaves the first as it was."""
    first = fit_adaboost(Spy(fit), X, y, rounds)
    fit_adaboost(Spy(fit), X, -y, rounds)
    expect_close(first(X), right_score(fit, X, y, rounds)(X), "the first one's scores")
