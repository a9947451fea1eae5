"""One function of each exercise, for otter-grader."""

from otter.test_files import test_case

OK_FORMAT = False
name = "homework"


@test_case(points=1)
def test_sigmoid(np, sigmoid):
    from scipy.special import expit

    z = np.array([-1.0, 0.5, 2.0])
    np.testing.assert_allclose(sigmoid(z), expit(z))


@test_case(points=2)
def test_ridge(np, fit_ridge):
    from sklearn.linear_model import Ridge

    X = np.random.default_rng(0).standard_normal((20, 3))
    expected = Ridge(alpha=2, fit_intercept=False).fit(X, X[:, 0]).coef_
    np.testing.assert_allclose(fit_ridge(X, X[:, 0], 2.0), expected)


@test_case(points=4)
def test_assign(np, assign):
    from sklearn.metrics import pairwise_distances_argmin

    X = np.random.default_rng(0).standard_normal((20, 3))
    np.testing.assert_array_equal(assign(X, X[:3]), pairwise_distances_argmin(X, X[:3]))
