import numpy as np

from checks.shared import datasets
from checks.shared.linear import regression_data, with_extra_column
from mlkata.kit import (
    Floats,
    Number,
    expect,
    expect_at_most,
    expect_close,
    expect_minimum,
    learner,
    oracle,
)

ACCURACY = 1e-6


def objective(X, y, lam):
    return lambda w: np.sum((X @ w - y) ** 2) / 2 + lam * np.abs(w).sum()


def threshold_for_zero(X, y):
    return np.linalg.norm(y @ X, np.inf)


def duality_gap(w, X, y, lam):
    """An upper bound on how far the objective at w is above the minimum."""
    residual = y - X @ w
    dual = residual * lam / max(lam, threshold_for_zero(X, residual))
    return objective(X, y, lam)(w) - (dual @ y - dual @ dual / 2)


@oracle
def optimum(X, y, lam):
    """scikit-learn's minimiser, certified by its duality gap."""
    from sklearn.linear_model import lasso_path

    if lam >= threshold_for_zero(X, y):
        return np.zeros(X.shape[1])
    # The solver behind Lasso, without an estimator's overhead.
    w = lasso_path(X, y, alphas=[lam / len(y)], tol=1e-12, max_iter=10**6)[1][:, 0]
    assert duality_gap(w, X, y, lam) <= 1e-10 * (y @ y)
    return w


def slack(X, y):
    """How far each column's correlation with the residual can be from that at the minimum."""
    return np.linalg.norm(X, axis=0) * np.sqrt(ACCURACY * (y @ y))


def clear_zeros(X, y, lam):
    """The weights that a proximal step sets to zero anywhere within the allowed accuracy."""
    correlations = X.T @ (y - X @ optimum(X, y, lam))
    return np.abs(correlations) + 5 * slack(X, y) < lam


def thresholds(draw):
    return {"z": draw.array(draw.size(1, 8)), "t": draw.positive(0.1, 3)}


def boundary_thresholds(draw):
    t = draw.choice(2.0, 0.0, 0.001, 1000.0)
    shape = (draw.size(1, 3), draw.size(1, 4))
    return {"z": draw.grid(*shape, low=-2, high=2) * (t or 1.5), "t": t}


def with_penalty(draw, X, y):
    """lam is drawn below lambda_max: above it, right and wrong answers are both zero."""
    norms = np.linalg.norm(X, axis=0)
    draw.assume(0 < norms.max() <= 10 * norms.min() and threshold_for_zero(X, y) > 0.5)
    share = draw.choice(0.5, 0.3, 0.1, 0.8, 0.2, 0.04)
    return {"X": X, "y": y, "lam": float(f"{share * threshold_for_zero(X, y):.1g}")}


def targets(draw, n):
    """Large enough for a solver that stops once no weight moves by 1e-4 to be accurate."""
    y = 5 * draw.array(n)
    draw.assume(np.linalg.norm(y) > 4)
    return y


def problems(draw):
    d = draw.size(1, 6)
    n = d + draw.size(0, 8)
    X = draw.full_rank(n, d, condition=6)
    X = (X + draw.choice(0, 1) * X[:, :1] * (np.arange(d) > 0)) * draw.rng.choice([1, 1, 2, 4], d)
    draw.assume(np.linalg.cond(X) < 20)
    return with_penalty(draw, X / draw.choice(1, 4), targets(draw, n))


def correlated_problems(draw):
    """Every column matters and all lean the same way, so that a few sweeps are not enough."""
    d = draw.size(2, 5)
    n = d + draw.size(1, 6)
    X = draw.rounded(draw.full_rank(n, d, condition=3) + 2 * draw.array(n, 1)) * draw.choice(1, 0.1)
    draw.assume(8 < np.linalg.cond(X) < 20)
    problem = with_penalty(draw, X, X @ draw.rng.choice([2.0, 3, 5], d))
    return {**problem, "lam": problem["lam"] / 4}


def wide_problems(draw):
    n = draw.size(2, 5)
    problem = with_penalty(draw, draw.full_rank(n, n + draw.size(1, 4), 4), targets(draw, n))
    draw.assume(problem["lam"] > 0.15 * threshold_for_zero(problem["X"], problem["y"]))
    return problem


def repeated_columns(draw):
    problem = problems(draw)
    return {**problem, "X": with_extra_column(draw, problem["X"], "copy")}


def planted_problems(draw):
    """Nearly orthogonal columns, of which only some made y."""
    d = draw.size(3, 7)
    X = 3 * np.linalg.qr(draw.rng.standard_normal((d + 4, d)))[0]
    X = (X + 0.02 * draw.rng.standard_normal(X.shape)).round(2)
    relevant = draw.rng.permutation(d) < draw.size(1, 2)
    y = X @ (relevant * draw.rng.choice([-3, -2, 2, 3], d)) + 0.1 * draw.rng.standard_normal(d + 4)
    return {"X": X, "y": y.round(2), "lam": 5.0, "relevant": relevant}


def strong_penalties(draw):
    problem = problems(draw)
    X, y = problem["X"], problem["y"] * draw.choice(1, 1, 0)
    return {"X": X, "y": y, "lam": float(np.ceil(1.1 * threshold_for_zero(X, y) + 1))}


def small_weights():
    """The minimiser is (0.02, -0.00009)."""
    return 20 * np.eye(3, 2), np.array([0.425, -0.0268, 0.0]), 0.5


@learner(inputs=thresholds)
def soft_threshold(z, t):
    return Floats(*z.shape)


@learner(inputs=regression_data)
def lambda_max(X, y):
    return Number()


@learner(inputs=problems, examples=20, tolerance=0.02)
def fit_lasso(X, y, lam):
    return Floats(X.shape[1])


def expect_lasso_minimum(X, y, lam):
    w = fit_lasso(X, y, lam)
    expect_minimum(objective(X, y, lam), w, optimum(X, y, lam), ACCURACY)
    return w


def expect_zeros(w, where):
    summary = "These weights should be exactly 0, not merely small."
    expect(w[where] == 0, summary, your_weights=w, should_be_0_at=np.flatnonzero(where))


def best_of_three(z, t):
    """The minimiser of (w - z)^2 / 2 + t|w| is at the kink or at the foot of one parabola."""
    candidates = np.stack([np.zeros_like(z), z - t, z + t])
    best = ((candidates - z) ** 2 / 2 + t * np.abs(candidates)).argmin(axis=0)
    return np.take_along_axis(candidates, best[None], axis=0)[0]


@soft_threshold.claim("soft-thresholding")
def test_solves_one_dimensional_lasso(z, t):
    """Each entry minimises (w - z)^2 / 2 + t * |w|."""
    expect_close(soft_threshold(z, t), best_of_three(z, t))


@soft_threshold.claim("soft-thresholding")
def test_small_entries_become_zero(z, t):
    """Entries within t of zero become exactly zero."""
    expect_zeros(soft_threshold(z, t), np.abs(z) < 0.999 * t)


@soft_threshold.claim("soft-thresholding", inputs=boundary_thresholds, examples=15, edge=True)
def test_boundaries_and_matrices(z, t):
    """It is right at the threshold itself, for t = 0 and for a matrix."""
    expect_close(soft_threshold(z, t), best_of_three(z, t), scale=t or 1)


@soft_threshold.claim("soft-thresholding", edge=True)
def test_zero_with_no_threshold():
    """With t = 0 every entry stays as it is, 0 included."""
    z = np.array([-1.0, 0, 2])
    expect_close(soft_threshold(z, 0.0), z)


@lambda_max.claim("when-every-weight-is-zero")
def test_is_largest_correlation(X, y):
    """It is the smallest lam at which 0 meets the optimality conditions."""
    expect_close(lambda_max(X, y), threshold_for_zero(X, y))


@lambda_max.claim("when-every-weight-is-zero")
def test_first_weight_enters_there():
    """On real data, scikit-learn's first weight leaves zero at that very lam."""
    X, y = datasets.regression()
    expect_close(lambda_max(X, -y), start_of_path(X, -y), versus="start of scikit-learn's path")


@oracle
def start_of_path(X, y):
    from sklearn.linear_model import lars_path

    return len(y) * lars_path(X, y, method="lasso", max_iter=1)[0][0]


@fit_lasso.claim("coordinate-descent")
def test_reaches_minimum(X, y, lam):
    """The objective is within 1e-6 * f(0) of a minimum that a duality gap certifies."""
    expect_lasso_minimum(X, y, lam)


@fit_lasso.claim("why-the-zeros-are-exact")
def test_zeros_are_exact(X, y, lam):
    """Weights that the minimum leaves at zero are exactly zero."""
    expect_zeros(fit_lasso(X, y, lam), clear_zeros(X, y, lam))


@fit_lasso.claim("optimality-conditions")
def test_meets_kkt_conditions(X, y, lam):
    """No column's correlation with the residual exceeds lam."""
    correlations = np.abs(X.T @ (y - X @ fit_lasso(X, y, lam)))
    expect_at_most(
        "Changing a weight would lower the error by more than it costs.",
        your_correlations=correlations,
        lam_plus_slack=lam + slack(X, y),
    )


@fit_lasso.claim("coordinate-descent", inputs=correlated_problems, examples=6)
def test_converges_on_correlated_columns(X, y, lam):
    """It also reaches the minimum when the columns are strongly correlated."""
    expect_lasso_minimum(X, y, lam)


@fit_lasso.claim("why-the-zeros-are-exact", inputs=planted_problems, examples=4)
def test_drops_irrelevant_features(X, y, lam, relevant):
    """With nearly orthogonal columns, it keeps exactly the features that made y."""
    w = fit_lasso(X, y, lam)
    expect_zeros(w, ~relevant)
    expect(w[relevant] != 0, "A feature that made y was dropped.", your_weights=w)


@fit_lasso.claim("convexity-and-uniqueness", inputs=wide_problems, examples=5)
def test_more_columns_than_rows(X, y, lam):
    """It reaches the minimum with more columns than rows."""
    expect_lasso_minimum(X, y, lam)


@fit_lasso.claim("in-scikit-learn")
def test_matches_sklearn_on_real_data():
    """On real data it reaches scikit-learn's minimum, with the same zeros."""
    X, y = datasets.regression(rows=40)
    for lam in (3.0, 10.0):
        expect_zeros(expect_lasso_minimum(X, y, lam), clear_zeros(X, y, lam))


@fit_lasso.claim("convexity-and-uniqueness", inputs=repeated_columns, examples=5, edge=True)
def test_fitted_values_are_unique(X, y, lam):
    """With a repeated column many weights are optimal, but by convexity all give the same Xw."""
    fitted = X @ expect_lasso_minimum(X, y, lam)
    allowed = np.sqrt(ACCURACY * (y @ y))
    expect_close(fitted, X @ optimum(X, y, lam), "your Xw", tolerance=1.01, scale=allowed)


@fit_lasso.claim("when-every-weight-is-zero", inputs=strong_penalties, examples=6, edge=True)
def test_all_zero_above_lambda_max(X, y, lam):
    """Above lambda_max every weight is exactly zero."""
    expect_zeros(fit_lasso(X, y, lam), np.full(X.shape[1], True))


@fit_lasso.claim("why-the-zeros-are-exact", edge=True)
def test_small_weight_is_kept():
    """A weight that the minimum needs is kept, even if it is below 1e-4."""
    expect_lasso_minimum(*small_weights())
