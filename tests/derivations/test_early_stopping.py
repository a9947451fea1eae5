import numpy as np

from solutions.regression.early_stopping import descent_path, shrinkage_factors


def test_iterates_are_shrunk_least_squares():
    rng = np.random.default_rng(0)
    for shape in [(6, 3), (3, 6)]:
        X, y = rng.standard_normal(shape), rng.standard_normal(shape[0])
        U, s, Vt = np.linalg.svd(X, full_matrices=False)
        for t, w in enumerate(descent_path(X, y, 0.05, 9)):
            assert np.allclose(w, Vt.T @ (shrinkage_factors(s, 0.05, t) * (U.T @ y) / s))


def test_factors_rise_and_stay_within_twice_those_of_ridge():
    s = np.geomspace(1e-3, 1, 200)
    for t in (1, 2, 10, 1000):
        factors, ridge = shrinkage_factors(s, 1.0, t), s**2 / (s**2 + 1 / t)
        assert (shrinkage_factors(s, 1.0, t + 1) >= factors).all()
        assert (ridge <= factors + 1e-12).all() and (factors <= 2 * ridge + 1e-12).all()


def test_chain_of_bounds():
    s = np.geomspace(1e-3, 1, 200)
    for t in (1, 2, 10, 1000):
        q, factors = t * s**2, shrinkage_factors(s, 1.0, t)
        chain = [q / (1 + q), 1 - np.exp(-q), factors, np.minimum(q, 1), 2 * q / (1 + q)]
        assert np.diff(chain, axis=0).min() > -1e-12
