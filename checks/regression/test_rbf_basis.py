import numpy as np

from checks.shared import datasets
from checks.shared.bumps import bumps, expect_bumps_at_extremes, sklearn_bumps
from checks.shared.linear import regression_data
from mlkata.kit import Floats, expect_at_most, expect_close, learner

from .test_ridge import by_svd, sklearn_ridge


def bases(draw):
    n, k, d = draw.size(1, 7), draw.size(1, 7), draw.size(1, 4)
    return {"X": draw.array(n, d), "centers": draw.array(k, d), "sigma": draw.positive(0.5, 5)}


def problems(draw):
    data = regression_data(draw, columns=(1, 3))
    return {**data, "sigma": draw.positive(0.5, 5), "lam": draw.positive(0.01, 10)}


def separated_problems(draw):
    problem = problems(draw)
    rows = np.sort(np.unique(problem["X"], axis=0, return_index=True)[1])
    X, sigma = problem["X"][rows], draw.positive(0.5, 2)
    draw.assume(len(X) > 1 and np.linalg.cond(bumps(X, X, sigma)) < 1000)
    return {"X": X, "y": problem["y"][rows], "sigma": sigma, "lam": 0.0}


def repeated_rows(draw):
    problem = problems(draw)
    X, y = problem["X"], problem["y"]
    return {**problem, "X": np.vstack([X, X[:1]]), "y": np.append(y, y[0] + 2)}


def models(draw):
    basis = bases(draw)
    X = basis["centers"]
    return {"X": X, "w": draw.array(len(X)), "X_new": basis["X"], "sigma": basis["sigma"]}


def ridge_on_bumps(X, y, sigma, lam):
    return by_svd(bumps(X, X, sigma), y, lam)


@learner(inputs=bases)
def rbf_features(X, centers, sigma):
    return Floats(len(X), len(centers))


@learner(inputs=problems)
def fit_rbf(X, y, sigma, lam):
    return Floats(len(X))


@learner(inputs=models)
def predict_rbf(X, w, X_new, sigma):
    return Floats(len(X_new))


def expect_weights(X, y, sigma, lam):
    expected = ridge_on_bumps(X, y, sigma, lam)
    expect_close(fit_rbf(X, y, sigma, lam), expected, "your weights", "the minimiser")


@rbf_features.claim("bumps")
def test_matches_definition(X, centers, sigma):
    """Entry [i, j] is the height at X[i] of the bump on centers[j]."""
    expect_close(rbf_features(X, centers, sigma), bumps(X, centers, sigma))


@rbf_features.claim("the-width", examples=8)
def test_width_sets_the_reach(X, centers, sigma):
    """A bump is 1 at its centre and exp(-1/2) at a distance of sigma. Wider bumps are higher."""
    centre = centers[:1]
    rows = np.vstack([centre, centre + sigma * np.eye(1, centre.size)])
    expect_close(rbf_features(rows, centre, sigma), np.exp([[0], [-0.5]]))
    narrow, wide = rbf_features(X, centers, sigma), rbf_features(X, centers, 2 * sigma)
    expect_at_most("A wider bump is lower.", at_sigma=narrow, at_twice_sigma=wide)


@rbf_features.claim("in-scikit-learn")
def test_features_match_sklearn():
    """On real data the features are scikit-learn's."""
    X, _ = datasets.regression()
    expected = sklearn_bumps(X[:40], X[40:], 3.0)
    expect_close(rbf_features(X[:40], X[40:], 3.0), expected, versus="scikit-learn's")


@rbf_features.claim("bumps", examples=3, edge=True)
def test_extreme_inputs(X, centers, sigma):
    """It is right in any units, far from the origin, far from a centre and on top of one."""
    expect_bumps_at_extremes(rbf_features, X, centers, sigma)


@fit_rbf.claim("fitting")
def test_weights_minimise_objective(X, y, sigma, lam):
    """There is one weight for each training row, and together they minimise the objective."""
    expect_weights(X, y, sigma, lam)


@fit_rbf.claim("interpolation", inputs=separated_problems, examples=12)
def test_interpolates_without_penalty(X, y, sigma, lam):
    """With lam = 0 the model passes through every training point."""
    fitted = bumps(X, X, sigma) @ fit_rbf(X, y, sigma, lam)
    expect_close(fitted, y, "your model at X", "y")


@fit_rbf.claim("the-width")
def test_narrow_bumps_memorise():
    """Very narrow bumps do not overlap, so each weight is its own target over 1 + lam."""
    X, y = datasets.regression(rows=12)
    expect_close(fit_rbf(X, y, 0.01, 3.0), y / 4, "your weights")


@fit_rbf.claim("the-model-grows-with-n")
def test_weights_match_sklearn():
    """On real data the basis grows with n, and the weights are those of scikit-learn's ridge."""
    for n, lam in [(15, 50.0), (110, 0.1)]:
        X, y = datasets.regression(rows=n)
        expected = sklearn_ridge(sklearn_bumps(X, X, 3.0), y, lam)
        expect_close(fit_rbf(X, y, 3.0, lam), expected, "your weights", "scikit-learn's")


@fit_rbf.claim("fitting", inputs=repeated_rows, examples=8, edge=True)
def test_repeated_rows(X, y, sigma, lam):
    """With a penalty, a repeated row is no obstacle, even if its targets differ."""
    expect_weights(X, y, sigma, lam)


@predict_rbf.claim("predicting")
def test_sum_of_bumps(X, w, X_new, sigma):
    """Each prediction is the weighted sum of the bumps on the training rows."""
    expect_close(predict_rbf(X, w, X_new, sigma), bumps(X_new, X, sigma) @ w, "your predictions")


@predict_rbf.claim("in-scikit-learn")
def test_predictions_match_sklearn():
    """On real data the predictions are those from scikit-learn's features."""
    X, y = datasets.regression()
    expected = sklearn_bumps(X[30:], X[:30], 3.0) @ y[:30]
    expect_close(predict_rbf(X[:30], y[:30], X[30:], 3.0), expected, versus="scikit-learn's")


@predict_rbf.claim("predicting", examples=5, edge=True)
def test_on_and_far_from_the_data(X, w, X_new, sigma):
    """It is right on one or all of the training rows, and far from all of them it predicts 0."""
    expect_close(predict_rbf(X, w, X[:1], sigma), bumps(X[:1], X, sigma) @ w, "your predictions")
    expect_close(predict_rbf(X, w, X, sigma), bumps(X, X, sigma) @ w, "your predictions")
    expect_close(predict_rbf(X, w, X_new + 1000, sigma), 0, "your predictions")
