import numpy as np
from scipy.optimize import minimize_scalar

from solutions.regression.regularizers import prox_l0, prox_l1, prox_l2, prox_linf

z = np.array([5.0, -4.0, 2.6, -1.5, 0.8, 0.3])


def test_thresholds_beat_a_fine_grid():
    grid = np.arange(-6000, 6001)[:, None] / 1000
    for prox, penalty in [(prox_l0, grid != 0), (prox_l1, np.abs(grid)), (prox_l2, grid**2 / 2)]:
        best = grid[((grid - z) ** 2 / 2 + 2 * penalty).argmin(axis=0), 0]
        assert np.allclose(prox(z, 2.0), best, atol=1e-3)


def test_cap_minimises_the_problem_in_one_number():
    def h(cap, t):
        return np.sum(np.maximum(np.abs(z) - cap, 0) ** 2) / 2 + t * cap

    for t in (0.5, 3, 9, 20):
        cap = minimize_scalar(h, bounds=(0, 5), args=(t,)).x
        assert np.allclose(prox_linf(z, t), np.clip(z, -cap, cap), atol=1e-4)


def test_orthonormal_columns_leave_a_distance():
    rng = np.random.default_rng(0)
    X, y = np.linalg.qr(rng.standard_normal((9, 6)))[0], rng.standard_normal(9)
    target = X.T @ y
    distance = np.sum((z - target) ** 2)
    assert np.isclose(np.sum((X @ z - y) ** 2), distance + y @ y - target @ target)


def test_how_strength_scales_with_units():
    for prox, factor in [(prox_l0, 100), (prox_l1, 10), (prox_linf, 10), (prox_l2, 1)]:
        assert np.allclose(prox(10 * z, factor * 2.0), 10 * prox(z, 2.0))


def test_proximal_steps_solve_a_regression_with_a_cap():
    rng = np.random.default_rng(0)
    X, y, w = rng.standard_normal((9, 3)), rng.standard_normal(9), np.zeros(3)
    L = np.linalg.norm(X, 2) ** 2
    for _ in range(500):
        w = prox_linf(w - X.T @ (X @ w - y) / L, 0.5 / L)
    nearby = np.vstack([w, w + rng.normal(0, 1e-3, (200, 3))])
    values = np.sum((nearby @ X.T - y) ** 2, axis=1) / 2 + 0.5 * np.abs(nearby).max(axis=1)
    assert w.any() and values.argmin() == 0
