import numpy as np
import sympy as sp

from solutions.regression.lasso import fit_lasso, lambda_max, soft_threshold

from .algebra import matrix, same, squared_norm

rng = np.random.default_rng(0)
X, y, lam = rng.standard_normal((8, 5)), rng.standard_normal(8), 0.8


def f(w):
    return np.sum((X @ w - y) ** 2) / 2 + lam * np.abs(w).sum()


def test_soft_threshold_minimises_the_one_weight_problem():
    grid = np.linspace(-4, 4, 8001)
    for z in np.linspace(-3, 3, 25):
        best = grid[np.argmin((grid - z) ** 2 / 2 + 1.3 * np.abs(grid))]
        assert abs(best - soft_threshold(z, 1.3)) < 1e-3


def test_coordinate_problem_is_a_completed_square():
    x, e, w = matrix("x", 3), matrix("e", 3), sp.Symbol("w")
    a, rho = squared_norm(x), x.dot(e)
    assert same((squared_norm(x * w - e) / 2 - a * (w - rho / a) ** 2 / 2).diff(w), 0)


def test_proximal_step_never_raises_the_objective():
    L = np.linalg.norm(X, 2) ** 2
    for w in np.random.default_rng(1).standard_normal((50, 5)):
        assert f(soft_threshold(w - X.T @ (X @ w - y) / L, lam / L)) <= f(w)


def test_conditions_hold_and_close_the_duality_gap():
    w = fit_lasso(X, y, lam)
    u = y - X @ w
    assert 0 < np.count_nonzero(w) < 5
    assert np.allclose((X.T @ u)[w != 0], lam * np.sign(w[w != 0]))
    assert np.all(np.abs(X.T @ u)[w == 0] <= lam)
    assert np.isclose(f(w), u @ y - u @ u / 2)


def test_lambda_max_is_the_boundary():
    assert not fit_lasso(X, y, lambda_max(X, y)).any()
    assert fit_lasso(X, y, 0.999 * lambda_max(X, y)).any()


def test_orthonormal_columns_split_the_problem():
    Q = np.linalg.qr(X)[0]
    assert np.allclose(fit_lasso(Q, y, 0.3), soft_threshold(Q.T @ y, 0.3))


def test_l1_norm_never_grows_with_the_penalty():
    norms = [np.abs(fit_lasso(X, y, each)).sum() for each in np.linspace(0.1, 5, 30)]
    assert np.all(np.diff(norms) <= 1e-9)


def test_leaving_the_half_out_doubles_lam():
    w = fit_lasso(X, y, lam)
    slopes = 2 * X.T @ (X @ w - y) + 2 * lam * np.sign(w)
    assert np.allclose(slopes[w != 0], 0, atol=1e-6)


def test_random_columns_give_one_answer_even_when_they_outnumber_the_rows():
    wide = np.random.default_rng(2).standard_normal((8, 20))
    w = fit_lasso(wide, y, lam)
    # Every minimiser has the same fitted values, and uses only the columns that reach lam.
    tied = wide[:, np.abs(wide.T @ (y - wide @ w)) > lam - 1e-6]
    assert np.linalg.matrix_rank(tied) == tied.shape[1] > 1
