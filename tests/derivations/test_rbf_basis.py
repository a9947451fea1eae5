import numpy as np

from solutions.regression.rbf_basis import fit_rbf, predict_rbf, rbf_features

rng = np.random.default_rng(0)
X, y = rng.standard_normal((6, 2)), rng.standard_normal(6)


def test_heights():
    heights = rbf_features(np.array([[0.0], [2.0], [6.0]]), np.zeros((1, 1)), 2.0)
    assert heights.round(2).ravel().tolist() == [1, 0.61, 0.01]


def test_bump_is_an_average_of_waves():
    nodes, masses = np.polynomial.hermite_e.hermegauss(60)
    x, sigma = X[:, :1], 0.8
    waves = np.exp(1j * (x - x.T)[..., None] * nodes / sigma)
    assert np.allclose(waves @ masses / masses.sum(), rbf_features(x, x, sigma))


def test_distinct_rows_give_a_positive_definite_matrix():
    for sigma in (0.1, 1, 5):
        assert np.linalg.eigvalsh(rbf_features(X, X, sigma))[0] > 0


def test_limits_of_the_width():
    assert np.allclose(fit_rbf(X, y, 1e-3, 0.5), y / 1.5)
    assert np.ptp(predict_rbf(X, fit_rbf(X, y, 1e5, 0.5), X, 1e5)) < 1e-8
