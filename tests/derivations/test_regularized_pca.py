import numpy as np
import sympy as sp

from solutions.latent.regularized_pca import fit_l2_pca, l2_pca_objective

from .algebra import same


def singular_values(A):
    return np.linalg.svd(A, compute_uv=False)


def test_witness_of_non_convexity():
    points = [np.array([[t]]) for t in (2.0, -2.0, 0.0)]
    assert [l2_pca_objective(t, t, np.array([[4.0]]), 1, 1)[0] for t in points] == [4, 4, 8]


def test_rescaled_penalties():
    t, p, q = sp.symbols("t p q", positive=True)
    assert same(t**2 * p + q / t**2, (t * sp.sqrt(p) - sp.sqrt(q) / t) ** 2 + 2 * sp.sqrt(p * q))


def test_lower_bound_holds_and_is_reached():
    rng = np.random.default_rng(0)
    X = rng.standard_normal((6, 4))

    def bound(Z, W):
        t = singular_values(Z @ W)
        return np.sum((t - singular_values(X)) ** 2) / 2 + 2 * t.sum()

    for _ in range(100):
        Z, W = rng.standard_normal((6, 3)), rng.standard_normal((3, 4))
        assert singular_values(Z @ W).sum() <= np.linalg.norm(Z) * np.linalg.norm(W)
        assert bound(Z, W) <= l2_pca_objective(Z, W, X, 8, 0.5)[0]
    best = fit_l2_pca(X, 3, 8, 0.5)
    value, gradients = l2_pca_objective(*best, X, 8, 0.5)
    assert np.isclose(value, bound(*best))
    assert all(np.allclose(gradient, 0) for gradient in gradients)


def test_coordinate_step_against_a_grid():
    rng, grid = np.random.default_rng(0), np.linspace(-5, 5, 10_001)
    for w, e in rng.standard_normal((20, 2, 4)):
        values = ((grid[:, None] * w - e) ** 2).sum(axis=1) / 2 + 0.8 * np.abs(grid)
        step = np.sign(w @ e) * max(abs(w @ e) - 0.8, 0) / (w @ w)
        assert abs(grid[values.argmin()] - step) < 1e-3


def test_zero_is_a_local_minimum_under_l1():
    z, w = np.random.default_rng(0).uniform(-0.01, 0.01, (2, 1000))
    assert ((z * w - 10) ** 2 / 2 + 0.2 * np.abs(z) + 0.2 * np.abs(w) > 50).all()
