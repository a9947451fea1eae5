import numpy as np
import sympy as sp

from solutions.latent.collaborative_filtering import fit_users, ratings_objective

from .algebra import gradient, matrix, same, squared_norm


def test_gradients_with_gaps():
    Z, W, X = matrix("z", 2, 2), matrix("w", 2, 3), matrix("x", 2, 3)
    a, b, lam = matrix("a", 2), matrix("b", 3), sp.Symbol("lam")
    errors = a * sp.ones(1, 3) + sp.ones(2, 1) * b.T + Z * W - X
    R = errors.multiply_elementwise(sp.Matrix([[1, 0, 1], [1, 1, 0]]))
    f = (squared_norm(R) + lam * sum(map(squared_norm, (Z, W, a, b)))) / 2
    assert same(gradient(f, Z), R * W.T + lam * Z)
    assert same(gradient(f, W), Z.T * R + lam * W)
    assert same(gradient(f, a), R * sp.ones(3, 1) + lam * a)
    assert same(gradient(f, b), R.T * sp.ones(2, 1) + lam * b)


def test_witness_of_non_convexity():
    points, zero, X = [np.array([[t]]) for t in (2.0, -2.0, 0.0)], np.zeros(1), np.array([[4.0]])
    assert [ratings_objective(t, t, zero, zero, X, 1)[0] for t in points] == [4, 4, 8]


def test_user_step_zeroes_its_gradients_and_keeps_symmetry():
    rng = np.random.default_rng(0)
    X = np.where(rng.random((6, 5)) < 0.3, np.nan, rng.standard_normal((6, 5)))
    W, b = rng.standard_normal((2, 5)), rng.standard_normal(5)
    Z, a = fit_users(W, b, X, 0.5)
    for_Z, _, for_a, _ = ratings_objective(Z, W, a, b, X, 0.5)[1]
    assert np.allclose(for_Z, 0) and np.allclose(for_a, 0)
    assert np.allclose(*fit_users(W[[0, 0]], b, X, 0.5)[0].T)
    assert not fit_users(0 * W, b, X, 0.5)[0].any()
