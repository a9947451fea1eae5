import numpy as np

from checks.shared import datasets
from checks.shared.linear import binary_data, with_extra_column, with_weights
from checks.shared.logistic_regression import sklearn_logistic
from mlkata.kit import (
    Floats,
    Number,
    Parts,
    expect,
    expect_close,
    expect_convex,
    expect_gradient,
    expect_minimum,
    learner,
    oracle,
)


def scores(draw):
    return {"z": draw.array(draw.size(1, 8)) * draw.choice(1, 4)}


def extreme_scores(draw):
    size = draw.choice(1000, 40, 720, 1e6, 1e300)
    return {"z": size * draw.rng.choice([-1.0, 1.0, 0.0], draw.size(1, 5))}


def score_matrices(draw):
    return {"z": draw.array(draw.size(1, 3), draw.size(2, 4))}


def forecasts(draw):
    n = draw.size(1, 9)
    return {"y": draw.grid(n, high=1), "p": draw.uniform(0.05, 0.95, n)}


def confident_forecasts(draw):
    n, doubt = draw.size(1, 4), draw.choice(1e-12, 1e-9, 1e-5)
    return {"y": draw.grid(n, high=1), "p": draw.rng.choice([doubt, 1 - doubt], n)}


def points(draw):
    """Margins stay below 12, where even the naive formulas are accurate."""
    case = with_weights(draw, {**binary_data(draw), "lam": draw.choice(draw.positive(), 2.0, 0.0)})
    draw.assume(np.abs(case["X"] @ np.column_stack([case["w"], case["v"]])).max() < 12)
    return case


def large_margins(draw):
    n, size = draw.size(1, 4), draw.choice(1000.0, 50.0, 750.0)
    X = draw.rng.choice([-size, size, 1], (n, 1))
    return {"w": np.ones(1), "X": X, "y": draw.signs(n), "lam": draw.positive(0.1, 5)}


def problems(draw):
    """L / lam stays below 300, so that gradient descent converges in a few thousand steps."""
    data, lam = binary_data(draw, rows=(2, 16)), draw.positive(0.1, 30)
    draw.assume(np.linalg.norm(data["X"], 2) ** 2 / 4 < 300 * lam)
    return {**data, "lam": lam}


def weakly_penalised(draw):
    """Separable classes and a small lam, so that the minimum lies far from 0."""
    X = draw.array(draw.size(2, 6), draw.size(1, 3)) / 2
    y = np.where(X[:, 0] > 0, 1.0, -1.0)
    draw.assume(1 < np.linalg.norm(X, 2) ** 2 < 20)
    return {"X": X, "y": y, "lam": 0.02}


def degenerate_problems(draw):
    problem = problems(draw)
    X = with_extra_column(draw, problem["X"], "ones", "copy", "zeros")
    return {**problem, "X": X}


def probability(z):
    return (1 + np.tanh(z / 2)) / 2


def mean_surprise(y, p):
    return -np.mean(np.log(p**y * (1 - p) ** (1 - y)))


def objective(X, y, lam):
    def value(w):
        margins = y * (X @ w)
        losses = np.maximum(-margins, 0) + np.log1p(np.exp(-np.abs(margins)))
        return losses.sum() + lam * np.sum(w**2) / 2

    return value


def slope(w, X, y, lam):
    """The gradient, by way of labels 0 and 1."""
    return (probability(X @ w) - (y > 0)) @ X + lam * w


@oracle
def scipy_sigmoid(z):
    from scipy.special import expit

    return expit(z)


@oracle
def sklearn_log_loss(y, p):
    from sklearn import metrics

    return metrics.log_loss(y, p, labels=[0, 1])


@oracle
def optimum(X, y, lam):
    """SciPy's minimiser. The objective is within ||gradient||^2 / (2 lam) of the minimum."""
    from scipy.optimize import minimize

    def gradient(w):
        return slope(w, X, y, lam)

    start, options = np.zeros(X.shape[1]), {"ftol": 1e-15, "gtol": 1e-10}
    w = minimize(objective(X, y, lam), start, jac=gradient, method="L-BFGS-B", options=options).x
    assert np.sum(gradient(w) ** 2) / (2 * lam) < 1e-9 * len(y)
    return w


def sklearn_weights(X, y, lam):
    return sklearn_logistic(X, y, lam).coef_[0]


@learner(inputs=scores)
def sigmoid(z):
    return Floats(*z.shape)


@learner(inputs=forecasts)
def log_loss(y, p):
    return Number()


@learner(inputs=points)
def logistic_objective(w, X, y, lam):
    return Parts(value=Number(), gradient=Floats(*w.shape))


@learner(inputs=problems, examples=16, tolerance=0.02)
def fit_logistic(X, y, lam):
    return Floats(X.shape[1])


def expect_logistic_minimum(X, y, lam, solver=optimum):
    expect_minimum(objective(X, y, lam), fit_logistic(X, y, lam), solver(X, y, lam))


@sigmoid.claim("the-sigmoid")
def test_matches_formula(z):
    """Each entry is 1 / (1 + exp(-z))."""
    expect_close(sigmoid(z), probability(z))


@sigmoid.claim("the-sigmoid", examples=10)
def test_two_classes_share_probability_one(z):
    """The probabilities of the two classes add up to 1."""
    expect_close(sigmoid(z) + sigmoid(-z), 1.0, "sum of your two results")


@sigmoid.claim("avoiding-overflow", inputs=extreme_scores, examples=20, edge=True)
def test_sigmoid_does_not_overflow(z):
    """For huge scores it is still SciPy's value, and a probability."""
    p = sigmoid(z)
    expect_close(p, scipy_sigmoid(z), versus="SciPy's")
    expect((p >= 0) & (p <= 1), "A probability lies between 0 and 1.", your_result=p)


@sigmoid.claim("the-sigmoid", inputs=score_matrices, examples=4, edge=True)
def test_any_shape(z):
    """It works entry by entry on a matrix."""
    expect_close(sigmoid(z), probability(z))


@log_loss.claim("log-loss")
def test_is_mean_negative_log_likelihood(y, p):
    """It is the mean of minus the log of the probability given to the true label."""
    expect_close(log_loss(y, p), mean_surprise(y, p))


@log_loss.claim("in-scikit-learn")
def test_log_loss_matches_sklearn():
    """On real data it is scikit-learn's log_loss."""
    X, y = datasets.binary()
    y, p = (y + 1) / 2, probability(-X[:, 0])
    expect_close(log_loss(y, p), sklearn_log_loss(y, p), versus="scikit-learn's")


@log_loss.claim("log-loss", inputs=confident_forecasts, examples=15, edge=True)
def test_confident_errors_cost_in_full(y, p):
    """A confident error costs its full logarithm, down to a probability of 1e-12."""
    # Near 1, a float holds only four digits of 1 - p.
    expect_close(log_loss(y, p), mean_surprise(y, p), tolerance=1e-4)


@log_loss.claim("log-loss", edge=True)
def test_likelihood_does_not_underflow():
    """It is right even where the product of all the probabilities would round to 0."""
    y, p = np.resize([1.0, 0.0], 60), np.full(60, 1e-12)
    expect_close(log_loss(y, p), mean_surprise(y, p))


@logistic_objective.claim("the-objective")
def test_value_matches_definition(w, X, y, lam):
    """The value is the sum of the logistic losses plus lam/2 times the squared norm."""
    expect_close(logistic_objective(w, X, y, lam)[0], objective(X, y, lam)(w), "your value")


@logistic_objective.claim("gradient")
def test_gradient_is_derivative(w, X, y, lam):
    """The gradient is the derivative of the value."""
    expect_gradient(lambda w: logistic_objective(w, X, y, lam), w)


@logistic_objective.claim("convexity", examples=10)
def test_objective_is_convex(w, v, X, y, lam):
    """The objective is convex."""
    expect_convex(lambda w: logistic_objective(w, X, y, lam)[0], w, v)


@logistic_objective.claim("the-objective")
def test_label_codings_agree():
    """Without a penalty, the value is n times scikit-learn's log loss for labels 0 and 1."""
    X, y = datasets.binary()
    w = sklearn_weights(X, y, 5.0)
    total = len(y) * sklearn_log_loss((y + 1) / 2, probability(X @ w))
    expect_close(logistic_objective(w, X, y, 0.0)[0], total, "your value", "n times the log loss")


@logistic_objective.claim("avoiding-overflow", inputs=large_margins, examples=20, edge=True)
def test_objective_does_not_overflow(w, X, y, lam):
    """Value and gradient are right for margins from -1,000 to 1,000."""
    value, gradient = logistic_objective(w, X, y, lam)
    expect_close(value, objective(X, y, lam)(w), "your value")
    expect_close(gradient, slope(w, X, y, lam), "your gradient")


@fit_logistic.claim("fitting")
def test_reaches_minimum(X, y, lam):
    """The objective is within 1e-6 * f(0) of its minimum."""
    expect_logistic_minimum(X, y, lam)


@fit_logistic.claim("fitting", inputs=weakly_penalised, examples=4)
def test_separable_classes(X, y, lam):
    """On separable classes it goes on to the minimum, long after every label is right."""
    expect_logistic_minimum(X, y, lam)


@fit_logistic.claim("in-scikit-learn")
def test_matches_sklearn_on_real_data():
    """On real data it reaches scikit-learn's minimum."""
    for lam in (0.5, 10.0):
        expect_logistic_minimum(*datasets.binary(), lam, sklearn_weights)


@fit_logistic.claim("convexity", examples=2, edge=True)
def test_single_class(X, y, lam):
    """The penalty gives a minimum even when every label is -1, or every label is +1."""
    for label in (-1.0, 1.0):
        expect_logistic_minimum(X, np.full_like(y, label), lam)


@fit_logistic.claim("convexity", inputs=degenerate_problems, examples=4, edge=True)
def test_degenerate_data(X, y, lam):
    """The penalty gives one minimum even with constant or repeated columns."""
    expect_logistic_minimum(X, y, lam)
