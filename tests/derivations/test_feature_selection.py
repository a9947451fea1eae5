import numpy as np
from scipy import stats
from sklearn.feature_selection import SequentialFeatureSelector
from sklearn.linear_model import LinearRegression

from solutions.regression.feature_selection import associations, forward_selection, l0_score


def test_squared_correlation_is_the_share_explained():
    X, y = np.random.default_rng(0).standard_normal((2, 9))
    x, y = (X - X.mean())[:, None], y - y.mean()
    assert np.isclose(l0_score(x, y, [0], 0), y @ y / 2 * (1 - associations(x, y)[0] ** 2))


def test_number_of_fits():
    calls = []
    forward_selection(lambda features: calls.append(features) or -len(features), 20)
    assert len(calls) == 1 + 20 * 21 // 2 == 211


def test_a_useless_feature_saves_half_a_squared_gaussian():
    X = np.random.default_rng(0).standard_normal((7, 2))
    direction, y = np.linalg.qr(X)[0][:, 1], np.arange(7.0)
    assert np.isclose(l0_score(X, y, [0], 0) - l0_score(X, y, [0, 1], 0), (direction @ y) ** 2 / 2)
    assert round(stats.chi2.sf(2, 1), 3) == 0.157


def test_sklearn_keeps_one_feature_and_drops_one():
    X = np.random.default_rng(0).standard_normal((12, 3))
    for tol, kept in [(1e9, 1), (1e-9, 2)]:
        search = SequentialFeatureSelector(LinearRegression(), tol=tol, cv=2)
        assert search.fit(X, X.sum(axis=1)).get_support().sum() == kept
