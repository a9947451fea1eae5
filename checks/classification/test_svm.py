import numpy as np

from checks.shared import datasets, hinge
from checks.shared.hinge import expect_hinge_minimum
from checks.shared.linear import binary_data, with_extra_column, with_weights
from mlkata.kit import (
    Floats,
    Indices,
    Number,
    Parts,
    expect_at_most,
    expect_close,
    expect_convex,
    expect_equal,
    expect_gradient,
    expect_subgradient,
    learner,
    oracle,
)

# Problems on which a line search tends to give up early, as (X, y, lam).
STALLS = [
    ([[-2, -3], [-4.4, -2.4]], [-1, -1], 1.0),
    ([[0.6, -3.6], [2.6, -0.4]], [-1, -1], 2.0),
    ([[0.6, -0.2, -1.6], [-1.8, 0.8, -2], [1.2, -3, -1.2]], [-1, -1, 1], 0.2),
    ([[-1.4, 1.2], [1.4, 0.6], [0.6, -2.4], [-2.6, 0.6], [2.6, -0.8]], [1, 1, 1, -1, -1], 1.0),
]


def signed(X, y):
    """Rows whose product with w is the margin."""
    return y[:, None] * X


def points(draw):
    """No margin is near the kink, so that there is only one subgradient."""
    case = with_weights(draw, {**binary_data(draw), "lam": draw.choice(draw.positive(), 2.0, 0.0)})
    case["w"] = case["w"] / draw.choice(2, 1, 4)
    draw.assume(np.abs(signed(case["X"], case["y"]) @ case["w"] - 1).min() > hinge.CLEARANCE)
    return case


def kinks(draw):
    """Whole numbers, so that some margins are exactly 1 however they are computed."""
    n, d = draw.size(1, 6), draw.size(1, 3)
    w, X, y = draw.grid(d, low=-2, high=2), draw.grid(n, d, low=-2, high=2), draw.signs(n)
    w[0] = 1
    X[0, 0] += y[0] - X[0] @ w
    return {"w": w, "X": X, "y": y, "lam": draw.choice(2.0, 0.0), "others": draw.array(6, d)}


def extreme_points(draw):
    case = points(draw)
    return {**case, "w": case["w"] * draw.choice(0, 1024)}


def problems(draw):
    """The bound on ||X||^2 / lam is what lets 5,000 subgradient steps suffice."""
    data, lam = binary_data(draw, rows=(2, 14), columns=(1, 4)), draw.positive(0.2, 30)
    draw.assume(np.linalg.norm(data["X"], 2) ** 2 < 80 * lam)
    return {**data, "lam": lam}


def strongly_penalised(draw):
    """Every margin ends just below 1, where the objective is most sensitive to lam."""
    y = draw.signs(draw.size(3, 8))
    Z = draw.uniform(2, 3, len(y), draw.size(1, 3))
    return {"X": signed(Z, y), "y": y, "lam": float(np.ceil((Z @ Z.sum(axis=0)).max()))}


def weakly_penalised(draw):
    """Separable classes in small units, so that the minimum lies far from 0."""
    X = draw.array(draw.size(2, 8), draw.size(1, 3)) / 5
    draw.assume(0.3 < np.linalg.norm(X, 2) ** 2 < 1.6)
    return {"X": X, "y": np.where(X[:, 0] > 0, 1.0, -1.0), "lam": 0.02}


def degenerate_problems(draw):
    problem = problems(draw)
    X = with_extra_column(draw, problem["X"], "ones", "copy", "zeros")
    y = draw.choice(problem["y"], -np.ones(len(X)))
    return {"X": np.vstack([X, 0 * X[0]]), "y": np.append(y, -1), "lam": 2 * problem["lam"]}


def classifiers(draw):
    case, tolerance = points(draw), draw.choice(0.1, 0.6, 0.01)
    margins = signed(case["X"], case["y"]) @ case["w"]
    draw.assume(np.abs(margins - 1 - tolerance).min() > 1e-9)
    return {**case, "tolerance": tolerance}


def borderline_classifiers(draw):
    """Margins on, just inside and just outside the limit, or all far outside it."""
    tolerance = draw.choice(0.0, 0.25)
    margins = 1 + tolerance + draw.rng.permutation([0, 2**-30, -(2**-30)]) + draw.choice(0, 0, 0, 2)
    y = draw.signs(3)
    return {"w": np.ones(1), "X": (y * margins)[:, None], "y": y, "tolerance": tolerance}


@oracle
def sklearn_total_hinge(y, scores):
    from sklearn import metrics

    return len(y) * metrics.hinge_loss(y, scores)


@learner(inputs=points)
def svm_objective(w, X, y, lam):
    return Parts(value=Number(), subgradient=Floats(*w.shape))


@learner(inputs=problems, examples=12)
def fit_svm(X, y, lam):
    return Floats(X.shape[1])


@learner(inputs=classifiers, canonical=np.sort)
def support_vectors(w, X, y, tolerance):
    return Indices(None, below=len(y))


def expect_svm_minimum(X, y, lam, solver=hinge.optimum):
    expect_hinge_minimum(fit_svm(X, y, lam), signed(X, y), lam, solver)


def expect_rows_within_limit(w, X, y, tolerance):
    margins = signed(X, y) @ w
    rows = [i for i, margin in enumerate(margins) if not margin > 1 + tolerance]
    found = np.sort(support_vectors(w, X, y, tolerance))
    summary = f"The margins are {margins.round(12).tolist()}."
    expect_equal(found, np.array(rows, int), "your rows", summary=summary)


@svm_objective.claim("the-objective")
def test_value_matches_definition(w, X, y, lam):
    """The value is the sum of the hinge losses plus lam/2 times the squared norm."""
    expect_close(svm_objective(w, X, y, lam)[0], hinge.value(w, signed(X, y), lam), "your value")


@svm_objective.claim("subgradients")
def test_gradient_is_derivative(w, X, y, lam):
    """Away from the kinks, the subgradient is the derivative of the value."""
    expect_gradient(lambda w: svm_objective(w, X, y, lam), w, "subgradient")


@svm_objective.claim("the-objective", examples=10)
def test_objective_is_convex(w, v, X, y, lam):
    """The objective is convex."""
    expect_convex(lambda w: svm_objective(w, X, y, lam)[0], w, v)


@svm_objective.claim("in-scikit-learn")
def test_value_matches_sklearn():
    """On real data and without a penalty, the value is n times scikit-learn's hinge_loss."""
    X, y = datasets.binary()
    w = X.T @ y / len(y)
    total = sklearn_total_hinge(y, X @ w)
    expect_close(svm_objective(w, X, y, 0.0)[0], total, "your value", "n times the hinge loss")


@svm_objective.claim("subgradients", inputs=kinks, examples=10, edge=True)
def test_subgradient_inequality(w, X, y, lam, others):
    """At a kink, the plane that the subgradient gives never rises above the objective."""
    expect_close(svm_objective(w, X, y, lam)[0], hinge.value(w, signed(X, y), lam), "your value")
    expect_subgradient(lambda w: svm_objective(w, X, y, lam), w, others)


@svm_objective.claim("subgradients", edge=True)
def test_beside_the_kink():
    """A margin just below 1 counts in full, and one just above not at all."""
    for margin in hinge.NEAR_KINK:
        found = svm_objective(np.array([margin]), np.ones((1, 1)), np.ones(1), 0.0)[1]
        expect_close(found, -float(margin < 1), "your subgradient")


@svm_objective.claim("subgradients", inputs=extreme_points, examples=12, edge=True)
def test_zero_and_huge_margins(w, X, y, lam):
    """Both results are right at w = 0 and at margins in the thousands."""
    Z = signed(X, y)
    for penalty in (lam, 0.0):  # A huge penalty would hide an error in the loss.
        value, subgradient = svm_objective(w, X, y, penalty)
        expect_close(value, hinge.value(w, Z, penalty), "your value")
        if np.abs(Z @ w - 1).min() > hinge.CLEARANCE:
            expect_close(subgradient, hinge.slope(w, Z, penalty), "your subgradient")


@fit_svm.claim("fitting")
def test_reaches_minimum(X, y, lam):
    """The objective is within 1e-3 * f(0) of a minimum that a duality gap certifies."""
    expect_svm_minimum(X, y, lam)


@fit_svm.claim("the-objective", inputs=strongly_penalised, examples=2)
def test_strong_penalty(X, y, lam):
    """A strong penalty shrinks w by the right amount, even though no label changes."""
    expect_svm_minimum(X, y, lam)


@fit_svm.claim("the-widest-margin", inputs=weakly_penalised, examples=3)
def test_separable_classes(X, y, lam):
    """On separable classes it goes on to the minimum, long after every label is right."""
    expect_svm_minimum(X, y, lam)


@fit_svm.claim("in-scikit-learn")
def test_matches_sklearn_on_real_data():
    """On real data it reaches scikit-learn's minimum at a weak, a middling and a strong lam."""
    for lam in (2.0, 10.0, 80.0):
        expect_svm_minimum(*datasets.binary(), lam, hinge.sklearn_optimum)


@fit_svm.claim("support-vectors")
def test_only_support_vectors_matter():
    """Weights fitted to all the rows are also optimal for the support vectors alone."""
    (X, y), lam = datasets.binary(), 10.0
    Z = signed(X, y)
    support = Z[hinge.dual_weights(Z, lam) > 0]
    # Dropping rows lowers the objective everywhere but keeps its minimum, so the allowance holds.
    allowed = hinge.value(hinge.optimum(support, lam), support, lam) + hinge.ACCURACY * len(y)
    expect_at_most(
        "The rows beyond the margin have moved your weights.",
        tolerance=1e-4,
        objective_on_support_vectors=hinge.value(fit_svm(X, y, lam), support, lam),
        largest_allowed=allowed,
    )


@fit_svm.claim("the-objective", inputs=degenerate_problems, examples=5, edge=True)
def test_degenerate_data(X, y, lam):
    """It copes with a single class, a row of zeros, and constant or repeated columns."""
    expect_svm_minimum(X, y, lam)


@fit_svm.claim("fitting", edge=True)
def test_does_not_stall_at_a_kink():
    """It reaches the minimum where a solver for smooth functions tends to stop at a kink."""
    for X, y, lam in STALLS:
        expect_svm_minimum(np.array(X), np.array(y, float), lam)


@support_vectors.claim("support-vectors")
def test_rows_on_or_inside_margin(w, X, y, tolerance):
    """They are the rows on the margin, inside it or on the wrong side."""
    expect_rows_within_limit(w, X, y, tolerance)


@support_vectors.claim("the-dual")
def test_rows_with_dual_weight():
    """At the minimum on real data, they are the rows whose dual weight is not zero."""
    (X, y), lam = datasets.binary(), 10.0
    Z = signed(X, y)
    found = np.sort(support_vectors(hinge.optimum(Z, lam), X, y, 1e-3))
    expect_equal(found, np.flatnonzero(hinge.dual_weights(Z, lam)), "your rows")


@support_vectors.claim("support-vectors", inputs=borderline_classifiers, examples=16, edge=True)
def test_limit_is_included(w, X, y, tolerance):
    """A margin of exactly 1 + tolerance counts, a larger one does not, and there may be none."""
    expect_rows_within_limit(w, X, y, tolerance)
