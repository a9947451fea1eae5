import numpy as np

from checks.shared import datasets, hinge
from checks.shared.class_scores import class_data, class_points, degenerate, without_a_class
from checks.shared.hinge import expect_hinge_minimum
from checks.shared.linear import binary_data
from mlkata.kit import (
    Floats,
    Number,
    Parts,
    expect_at_most,
    expect_close,
    expect_convex,
    expect_gradient,
    expect_subgradient,
    learner,
    oracle,
)


def pair_rows(X, y, k):
    """A row for each example and wrong class. Times W.ravel(), it is the true class's lead."""
    examples, wrong = np.nonzero(y[:, None] != np.arange(k))
    contrasts = np.eye(k)[y[examples]] - np.eye(k)[wrong]
    return (contrasts[:, :, None] * X[examples, None]).reshape(len(wrong), -1)


def leads(W, X, y):
    """(n, k - 1): how far the true class is ahead of each of the others."""
    return (pair_rows(X, y, len(W)) @ W.ravel()).reshape(len(y), -1)


def sum_value(W, X, y, lam):
    return hinge.value(W.ravel(), pair_rows(X, y, len(W)), lam)


def max_value(W, X, y, lam):
    return np.maximum(0, 1 - leads(W, X, y).min(axis=1)).sum() + lam * np.sum(W**2) / 2


def is_smooth(W, X, y):
    """Whether no lead is near 1 and no example has two nearly equal strongest rivals."""
    ordered = np.sort(leads(W, X, y), axis=1)
    distances = np.append(np.abs(ordered - 1), np.diff(ordered[:, :2]))
    return distances.min() > hinge.CLEARANCE


def points(draw):
    case = class_points(draw)
    draw.assume(is_smooth(case["W"], case["X"], case["y"]))
    return case


def two_class_points(draw):
    data = binary_data(draw)
    return {"W": draw.array(2, data["X"].shape[1]) / 2, **data}


def kinks(draw):
    """Small whole numbers, so that leads of exactly 1 and ties are common. W may be 0."""
    data = class_data(draw, spare_rows=(0, 2), columns=(1, 2))
    X = draw.rng.choice([-1.0, 1.0, 2.0], data["X"].shape)
    W = draw.grid(data["k"], X.shape[1], high=1) * draw.choice(1, 0, 1)
    draw.assume(not is_smooth(W, X, data["y"]))
    others = W + draw.array(4, *W.shape)
    return {"W": W, "X": X, "y": data["y"], "lam": draw.choice(0.0, 2.0), "others": others}


def sparse_classes(draw):
    case = without_a_class(draw, points(draw))
    case = draw.choice(case, {**case, "W": 256 * case["W"], "lam": 0.0})
    draw.assume(is_smooth(case["W"], case["X"], case["y"]))
    return case


def problems(draw):
    """The bound on ||X||^2 / lam is what lets 5,000 subgradient steps suffice."""
    data, lam = class_data(draw), draw.positive(0.5, 50)
    draw.assume(data["k"] * np.linalg.norm(data["X"], 2) ** 2 < 80 * lam)
    return {**data, "lam": lam}


def two_class_problems(draw):
    """Every margin ends just below 1, where the objective is most sensitive to lam."""
    y = draw.labels(draw.size(3, 8), 2)
    Z = draw.uniform(1, 1.5, len(y), draw.size(1, 3))
    lam = float(np.ceil(2 * (Z @ Z.sum(axis=0)).max()))
    return {"X": Z * (2 * y[:, None] - 1), "y": y, "lam": lam}


def weakly_penalised(draw):
    """Separable classes in small units, so that the minimum lies far from 0."""
    y = draw.labels(draw.size(3, 6), 3)
    return {
        "X": (2 * np.eye(3)[y] + draw.uniform(-1, 1, len(y), 3)) / 10,
        "y": y,
        "k": 3,
        "lam": 0.02,
    }


def degenerate_problems(draw):
    problem = problems(draw)
    return degenerate(draw, {**problem, "lam": 2 * problem["lam"]})


def wine():
    return datasets.load("wine", rows=30, columns=4)


@oracle
def sklearn_total_hinge(y, scores):
    from sklearn import metrics

    return len(y) * metrics.hinge_loss(y, scores)


@learner(inputs=points, examples=20)
def sum_hinge_objective(W, X, y, lam):
    return Parts(value=Number(), subgradient=Floats(*W.shape))


@learner(inputs=points, examples=20)
def max_hinge_objective(W, X, y, lam):
    return Parts(value=Number(), subgradient=Floats(*W.shape))


@learner(inputs=problems, examples=8)
def fit_multiclass_svm(X, y, k, lam):
    return Floats(k, X.shape[1])


def expect_true_class_is_free(objective):
    W, X, y = np.array([[10.0], [0.0], [0.0]]), np.ones((1, 1)), np.array([0])
    expect_close(objective(W, X, y, 0.0)[0], 0.0, "your value")


def expect_binary_hinge(objective, W, X, y):
    binary = hinge.value(W[1] - W[0], y[:, None] * X, 0)
    expect_close(objective(W, X, (y > 0).astype(int), 0.0)[0], binary, "your value", "binary hinge")


def expect_valid(objective, definition, W, X, y, lam, others=()):
    """The value is right, so the definition can stand in for it nearby, which saves calls."""
    value, subgradient = objective(W, X, y, lam)
    expect_close(value, definition(W, X, y, lam), "your value")
    if is_smooth(W, X, y):
        expect_gradient(lambda V: (definition(V, X, y, lam), subgradient), W, "subgradient")
    else:
        expect_subgradient(lambda V: (definition(V, X, y, lam), subgradient), W, others)


def expect_sharp_kink(objective):
    for lead in hinge.NEAR_KINK:
        found = objective(np.array([[lead], [0.0]]), np.ones((1, 1)), np.array([0]), 0.0)[1]
        expect_close(found, np.array([[-1], [1]]) * (lead < 1), "your subgradient")


def expect_multiclass_minimum(X, y, k, lam, solver=hinge.optimum):
    expect_hinge_minimum(fit_multiclass_svm(X, y, k, lam), pair_rows(X, y, k), lam, solver)


@sum_hinge_objective.claim("two-losses")
def test_sum_excludes_true_class():
    """The true class is not its own rival: an example that leads by a mile costs nothing."""
    expect_true_class_is_free(sum_hinge_objective)


@sum_hinge_objective.claim("two-losses")
def test_sum_matches_definition(W, X, y, lam):
    """The value is the sum of all the violations plus the penalty."""
    expect_close(sum_hinge_objective(W, X, y, lam)[0], sum_value(W, X, y, lam), "your value")


@sum_hinge_objective.claim("subgradients", examples=10)
def test_sum_gradient_is_derivative(W, X, y, lam):
    """Away from the kinks, the subgradient is the derivative of the value."""
    expect_gradient(lambda W: sum_hinge_objective(W, X, y, lam), W, "subgradient")


@sum_hinge_objective.claim("convexity", examples=5)
def test_sum_is_convex(W, V, X, y, lam):
    """The objective is convex."""
    expect_convex(lambda W: sum_hinge_objective(W, X, y, lam)[0], W, V)


@sum_hinge_objective.claim("two-classes", inputs=two_class_points, examples=5)
def test_sum_reduces_to_hinge(W, X, y):
    """With two classes the loss is the binary hinge loss of W[1] - W[0]."""
    expect_binary_hinge(sum_hinge_objective, W, X, y)


@sum_hinge_objective.claim("subgradients", inputs=kinks, examples=6, edge=True)
def test_sum_subgradient_inequality(W, X, y, lam, others):
    """At a kink, the plane that the subgradient gives never rises above the objective."""
    expect_valid(sum_hinge_objective, sum_value, W, X, y, lam, others)


@sum_hinge_objective.claim("subgradients", edge=True)
def test_sum_beside_the_kink():
    """A rival that trails by just under 1 counts in full, and by just over 1 not at all."""
    expect_sharp_kink(sum_hinge_objective)


@sum_hinge_objective.claim("two-losses", inputs=sparse_classes, examples=8, edge=True)
def test_sum_with_absent_class(W, X, y, lam):
    """It is right for large scores, and a class with no examples is still a rival."""
    expect_valid(sum_hinge_objective, sum_value, W, X, y, lam)


@max_hinge_objective.claim("two-losses")
def test_max_excludes_true_class():
    """The true class is not its own rival: an example that leads by a mile costs nothing."""
    expect_true_class_is_free(max_hinge_objective)


@max_hinge_objective.claim("two-losses")
def test_max_matches_definition(W, X, y, lam):
    """The value is the sum of each example's largest violation plus the penalty."""
    expect_close(max_hinge_objective(W, X, y, lam)[0], max_value(W, X, y, lam), "your value")


@max_hinge_objective.claim("subgradients", examples=10)
def test_max_gradient_is_derivative(W, X, y, lam):
    """Away from the kinks, the subgradient is the derivative of the value."""
    expect_gradient(lambda W: max_hinge_objective(W, X, y, lam), W, "subgradient")


@max_hinge_objective.claim("two-losses", examples=10)
def test_between_errors_and_sum(W, X, y):
    """The loss is at least the number of errors, and at most the sum of all the violations."""
    loss, errors = max_hinge_objective(W, X, y, 0.0)[0], np.sum(leads(W, X, y).min(axis=1) <= 0)
    expect_at_most("Each error costs at least 1.", errors=errors, your_value=loss)
    expect_at_most("A maximum is at most the sum.", your_value=loss, sum=sum_value(W, X, y, 0))


@max_hinge_objective.claim("convexity", examples=5)
def test_max_is_convex(W, V, X, y, lam):
    """The objective is convex."""
    expect_convex(lambda W: max_hinge_objective(W, X, y, lam)[0], W, V)


@max_hinge_objective.claim("two-classes", inputs=two_class_points, examples=5)
def test_max_reduces_to_hinge(W, X, y):
    """With two classes the loss is the binary hinge loss of W[1] - W[0]."""
    expect_binary_hinge(max_hinge_objective, W, X, y)


@max_hinge_objective.claim("in-scikit-learn")
def test_max_matches_sklearn():
    """On real data the loss is n times scikit-learn's hinge_loss."""
    X, y = wine()
    W = np.eye(3)[y].T @ X / len(y)
    total = sklearn_total_hinge(y, X @ W.T)
    expect_close(max_hinge_objective(W, X, y, 0.0)[0], total, "your value", "scikit-learn's")


@max_hinge_objective.claim("subgradients", inputs=kinks, examples=12, edge=True)
def test_max_subgradient_inequality(W, X, y, lam, others):
    """At a kink or a tie, the plane that the subgradient gives never rises above the objective."""
    expect_valid(max_hinge_objective, max_value, W, X, y, lam, others)


@max_hinge_objective.claim("subgradients", edge=True)
def test_max_beside_the_kink():
    """A rival that trails by just under 1 counts in full, and by just over 1 not at all."""
    expect_sharp_kink(max_hinge_objective)


@max_hinge_objective.claim("two-losses", inputs=sparse_classes, examples=8, edge=True)
def test_max_with_absent_class(W, X, y, lam):
    """It is right for large scores, and a class with no examples is still a rival."""
    expect_valid(max_hinge_objective, max_value, W, X, y, lam)


@fit_multiclass_svm.claim("fitting")
def test_reaches_minimum(X, y, k, lam):
    """The objective is within 1e-3 * f(0) of a minimum that a duality gap certifies."""
    expect_multiclass_minimum(X, y, k, lam)


@fit_multiclass_svm.claim("two-classes", inputs=two_class_problems, examples=2)
def test_two_classes_give_binary_svm(X, y, lam):
    """With two classes, W[1] - W[0] is the binary SVM for lam / 2."""
    expect_multiclass_minimum(X, y, 2, lam)
    W = fit_multiclass_svm(X, y, 2, lam)
    expect_hinge_minimum(W[1] - W[0], X * (2 * y[:, None] - 1), lam / 2)


@fit_multiclass_svm.claim("fitting", inputs=weakly_penalised, examples=2)
def test_separable_classes(X, y, k, lam):
    """On separable classes it goes on to the minimum, long after every label is right."""
    expect_multiclass_minimum(X, y, k, lam)


@fit_multiclass_svm.claim("in-scikit-learn")
def test_matches_sklearn_on_real_data():
    """On real data it reaches scikit-learn's minimum at a weak, a middling and a strong lam."""
    for lam in (2.0, 10.0, 80.0):
        expect_multiclass_minimum(*wine(), 3, lam, hinge.sklearn_optimum)


@fit_multiclass_svm.claim("fitting", inputs=degenerate_problems, examples=4, edge=True)
def test_degenerate_data(X, y, k, lam):
    """It copes with an absent class, and with constant or repeated columns."""
    expect_multiclass_minimum(X, y, k, lam)


@fit_multiclass_svm.claim("fitting", edge=True)
def test_last_class_absent():
    """There are k rows of weights even when the last class has no examples."""
    expect_multiclass_minimum(np.array([[1.0], [-2.0]]), np.array([0, 1]), 3, 2.0)


@fit_multiclass_svm.claim("fitting", edge=True)
def test_does_not_stall_at_a_kink():
    """It reaches the minimum where a solver for smooth functions tends to stop at a kink."""
    X = np.array([[0.0, 0], [0, 2], [-2, 2], [-2, 2], [0, 2]])
    expect_multiclass_minimum(X, np.array([1, 0, 0, 0, 1]), 2, 1.0)
    expect_multiclass_minimum(np.array([[1.2, 1.6], [2.2, 2.6]]), np.array([0, 3]), 4, 2.0)
