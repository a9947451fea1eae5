import numpy as np

from checks.shared import datasets
from checks.shared.class_scores import class_data, class_points, degenerate, without_a_class
from checks.shared.linear import binary_data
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

from . import test_logistic as logistic


def score_tables(draw):
    n, k = draw.size(1, 6), draw.choice(3, 2, 4, 7)
    return {"Z": draw.array(n, k), "shifts": draw.array(n, 1)}


def shifted_tables(draw):
    """Scores that differ a little within a row, and rows that may be far from 0 and each other."""
    Z, size = score_tables(draw)["Z"], draw.choice(1000.0, 999_000.0, 100.0)
    signs = draw.choice(1, -1, draw.rng.permutation(np.resize([1, -1, 0], len(Z)))[:, None])
    return {"Z": Z + size * signs}


def spread_tables(draw):
    size = draw.choice(1000.0, 1e6, 40.0)
    return {"Z": size * draw.grid(draw.size(1, 4), draw.size(2, 4), low=-1, high=1)}


def points(draw):
    """Scores stay within 12 of each other, where even the naive formulas are accurate."""
    case = class_points(draw)
    draw.assume(all(np.ptp(case["X"] @ case[W].T, axis=1).max() < 12 for W in "WV"))
    return case


def two_class_points(draw):
    data = binary_data(draw, columns=(1, 3))
    return {"W": draw.array(2, data["X"].shape[1]) / 4, **data}


def absent_classes(draw):
    return without_a_class(draw, points(draw))


def large_scores(draw):
    """The first feature moves a whole row of scores, or pulls the classes far apart."""
    k, size = draw.choice(3, 2, 4), draw.choice(990.0, 50.0, 400.0)
    first = draw.choice(draw.rng.permutation(np.resize([1.0, -1.0, 0.0], k)), np.ones(k))
    W = np.column_stack([first, draw.grid(k, low=-2, high=2)])
    X = np.column_stack([np.resize([size, -size, 1], k + 1), np.ones(k + 1)])
    return {"W": W, "X": X, "y": draw.labels(k + 1, k), "lam": draw.positive(0.1, 5)}


def problems(draw):
    """L / lam stays below 300, so that gradient descent converges in a few thousand steps."""
    data, lam = class_data(draw, spare_rows=(0, 10), columns=(1, 4)), draw.positive(0.1, 30)
    draw.assume(np.linalg.norm(data["X"], 2) ** 2 / 2 < 300 * lam)
    return {**data, "lam": lam}


def two_class_problems(draw):
    problem = logistic.problems(draw)
    return {**problem, "lam": 2 * problem["lam"]}


def weakly_penalised(draw):
    """Separable classes and a small lam, so that the minimum lies far from 0."""
    y = draw.labels(draw.size(3, 6), 3)
    return {"X": np.eye(3)[y] + draw.uniform(-0.3, 0.3, len(y), 3), "y": y, "k": 3, "lam": 0.02}


def degenerate_problems(draw):
    return degenerate(draw, problems(draw))


def log_probabilities(Z):
    return Z - np.logaddexp.reduce(Z, axis=1, keepdims=True)


def probabilities(Z):
    return np.exp(log_probabilities(Z))


def objective(X, y, lam):
    def value(W):
        return lam * np.sum(W**2) / 2 - np.sum(np.eye(len(W))[y] * log_probabilities(X @ W.T))

    return value


def slope(W, X, y, lam):
    return (probabilities(X @ W.T) - np.eye(len(W))[y]).T @ X + lam * W


def wine():
    return datasets.load("wine", rows=45, columns=5)


@oracle
def scipy_softmax(Z):
    from scipy import special

    return special.softmax(Z, axis=1)


@oracle
def optimum(X, y, k, lam):
    """SciPy's minimiser. The objective is within ||gradient||^2 / (2 lam) of the minimum."""
    from scipy.optimize import minimize

    def both(flat):
        W = flat.reshape(k, -1)
        return objective(X, y, lam)(W), slope(W, X, y, lam).ravel()

    start, options = np.zeros(k * X.shape[1]), {"ftol": 1e-15, "gtol": 1e-6}
    flat = minimize(both, start, jac=True, method="L-BFGS-B", options=options).x
    assert np.sum(both(flat)[1] ** 2) / (2 * lam) < 1e-8 * len(y)
    return flat.reshape(k, -1)


def sklearn_weights(X, y, k, lam):
    return sklearn_logistic(X, y, lam).coef_.reshape(k, -1)


@oracle
def sklearn_total_loss(y, P):
    from sklearn import metrics

    return metrics.log_loss(y, P, normalize=False)


@learner(inputs=score_tables)
def softmax(Z):
    return Floats(*Z.shape)


@learner(inputs=points)
def softmax_objective(W, X, y, lam):
    return Parts(value=Number(), gradient=Floats(*W.shape))


@learner(inputs=problems, examples=12, tolerance=0.02)
def fit_softmax(X, y, k, lam):
    return Floats(k, X.shape[1])


def expect_value_and_gradient(W, X, y, lam):
    value, gradient = softmax_objective(W, X, y, lam)
    expect_close(value, objective(X, y, lam)(W), "your value")
    expect_close(gradient, slope(W, X, y, lam), "your gradient")


def expect_softmax_minimum(X, y, k, lam, solver=optimum):
    expect_minimum(objective(X, y, lam), fit_softmax(X, y, k, lam), solver(X, y, k, lam))


@softmax.claim("the-softmax-function")
def test_matches_formula(Z):
    """Each entry is its exponential divided by the sum of the exponentials in its row."""
    expect_close(softmax(Z), probabilities(Z))


@softmax.claim("the-softmax-function", examples=10)
def test_rows_are_distributions(Z):
    """Each row is positive and adds up to 1."""
    P = softmax(Z)
    expect(P > 0, "Every class has some probability.", your_result=P)
    expect_close(P.sum(axis=1), 1.0, "your row sums")


@softmax.claim("shift-invariance", examples=10)
def test_shift_invariance(Z, shifts):
    """Adding a constant to a row changes nothing."""
    expect_close(softmax(Z + shifts), softmax(Z), "after the shift", "before")


@softmax.claim("two-classes", examples=6)
def test_two_scores_give_sigmoid(Z):
    """With two classes it is the sigmoid of the difference of the scores."""
    sigmoid = logistic.probability(Z[:, 1] - Z[:, 0])
    expect_close(softmax(Z[:, :2])[:, 1], sigmoid, "your second column", "the sigmoid")


@softmax.claim("avoiding-overflow", inputs=shifted_tables, examples=40, edge=True)
def test_rows_far_from_zero(Z):
    """It is still SciPy's value when whole rows lie near 1e6 or -1e6."""
    expect_close(softmax(Z), scipy_softmax(Z), versus="SciPy's")


@softmax.claim("avoiding-overflow", inputs=spread_tables, examples=15, edge=True)
def test_scores_far_apart(Z):
    """When scores are far apart, the highest take all the probability."""
    expect_close(softmax(Z), scipy_softmax(Z), versus="SciPy's")


@softmax_objective.claim("the-objective")
def test_value_matches_definition(W, X, y, lam):
    """The value is minus the log-probability of all the labels, plus the penalty."""
    expect_close(softmax_objective(W, X, y, lam)[0], objective(X, y, lam)(W), "your value")


@softmax_objective.claim("gradient", examples=15)
def test_gradient_is_derivative(W, X, y, lam):
    """The gradient is the derivative of the value."""
    expect_gradient(lambda W: softmax_objective(W, X, y, lam), W)


@softmax_objective.claim("gradient")
def test_gradient_matches_formula(W, X, y, lam):
    """The gradient weights each row of X by predicted minus observed probability."""
    expect_value_and_gradient(W, X, y, lam)


@softmax_objective.claim("convexity", examples=8)
def test_objective_is_convex(W, V, X, y, lam):
    """The objective is convex."""
    expect_convex(lambda W: softmax_objective(W, X, y, lam)[0], W, V)


@softmax_objective.claim("shift-invariance", examples=8)
def test_common_shift_changes_nothing(W, V, X, y):
    """Without a penalty, adding one vector to every row of W leaves the value as it was."""
    after, before = (softmax_objective(each, X, y, 0.0)[0] for each in (W + V[0], W))
    expect_close(after, before, "your value after the shift", "before")


@softmax_objective.claim("two-classes", inputs=two_class_points, examples=8)
def test_reduces_to_logistic_loss(W, X, y):
    """With two classes the loss is the logistic loss of W[1] - W[0]."""
    value = softmax_objective(W, X, (y > 0).astype(int), 0.0)[0]
    expect_close(value, logistic.objective(X, y, 0)(W[1] - W[0]), "your value", "logistic loss")


@softmax_objective.claim("in-scikit-learn")
def test_value_matches_sklearn():
    """On real data and without a penalty, the value is n times scikit-learn's log_loss."""
    X, y = wine()
    W = sklearn_weights(X, y, 3, 10.0)
    total = sklearn_total_loss(y, probabilities(X @ W.T))
    expect_close(softmax_objective(W, X, y, 0.0)[0], total, "your value", "n times the log loss")


@softmax_objective.claim("the-objective", inputs=absent_classes, examples=20, edge=True)
def test_absent_class(W, X, y, lam):
    """A class with no examples still takes probability, and still has a gradient."""
    expect_value_and_gradient(W, X, y, lam)


@softmax_objective.claim("avoiding-overflow", inputs=large_scores, examples=40, edge=True)
def test_objective_does_not_overflow(W, X, y, lam):
    """Value and gradient are right for scores from -1,000 to 1,000."""
    expect_value_and_gradient(W, X, y, lam)


@fit_softmax.claim("fitting")
def test_reaches_minimum(X, y, k, lam):
    """The objective is within 1e-6 * f(0) of its minimum."""
    expect_softmax_minimum(X, y, k, lam)


@fit_softmax.claim("two-classes", inputs=two_class_problems, examples=3)
def test_two_classes_give_logistic_regression(X, y, lam):
    """With two classes, W[1] - W[0] is logistic regression for lam / 2."""
    W = fit_softmax(X, (y > 0).astype(int), 2, lam)
    best = logistic.optimum(X, y, lam / 2)
    expect_minimum(logistic.objective(X, y, lam / 2), W[1] - W[0], best, name="W[1] - W[0]")


@fit_softmax.claim("fitting", inputs=weakly_penalised, examples=3)
def test_separable_classes(X, y, k, lam):
    """On separable classes it goes on to the minimum, long after every label is right."""
    expect_softmax_minimum(X, y, k, lam)


@fit_softmax.claim("in-scikit-learn")
def test_matches_sklearn_on_real_data():
    """On real data it reaches scikit-learn's minimum at a weak and a strong lam."""
    for lam in (0.3, 10.0):
        expect_softmax_minimum(*wine(), 3, lam, sklearn_weights)


@fit_softmax.claim("fitting", edge=True)
def test_last_class_absent():
    """There are k rows of weights even when the last class has no examples."""
    expect_softmax_minimum(np.array([[1.0], [-2.0]]), np.array([0, 1]), 3, 2.0)


@fit_softmax.claim("convexity", inputs=degenerate_problems, examples=5, edge=True)
def test_degenerate_data(X, y, k, lam):
    """The penalty gives one minimum even with an absent class, or constant or repeated columns."""
    expect_softmax_minimum(X, y, k, lam)
