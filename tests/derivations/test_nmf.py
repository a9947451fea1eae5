import numpy as np
import sympy as sp

from solutions.latent.nmf import nmf_objective, update_factors

from .algebra import gradient, matrix, same, squared_norm

Z, W, X = matrix("z", 2, 2), matrix("w", 2, 3), matrix("x", 2, 3)


def test_gradients():
    f = squared_norm(Z * W - X) / 2
    assert same(gradient(f, Z), (Z * W - X) * W.T)
    assert same(gradient(f, W), Z.T * (Z * W - X))


def test_witness_of_non_convexity():
    pairs = np.array([(3, 1), (1, 3), (2, 2)]).reshape(3, 2, 1, 1)
    assert [nmf_objective(z, w, np.array([[3]]))[0] for z, w in pairs] == [0, 0, 0.5]


def test_diagonal_bound_is_a_sum_of_squares():
    z, v, H = matrix("z", 2), matrix("v", 2), W * W.T
    D = sp.diag(*[(H * z)[c] / z[c] for c in range(2)])
    pairs = [(c, e) for c in range(2) for e in range(2)]
    squares = sum(H[c, e] * z[c] * z[e] * (v[c] / z[c] - v[e] / z[e]) ** 2 for c, e in pairs)
    assert same((v.T * (D - H) * v)[0], squares / 2)


def test_update_is_a_gradient_step_that_gains_at_least_the_bound():
    rng = np.random.default_rng(0)
    Z, W, X = rng.random((5, 3)), rng.random((3, 4)), rng.random((5, 4))
    (value, (g, _)), steps = nmf_objective(Z, W, X), Z / (Z @ W @ W.T)
    new = update_factors(Z, W, X)[0]
    assert np.allclose(new, Z - steps * g)
    assert nmf_objective(new, W, X)[0] <= value - np.sum(steps * g**2) / 2


def test_equal_factors_stay_equal():
    X = np.random.default_rng(0).random((5, 4))
    Z, W = update_factors(np.ones((5, 2)), np.ones((2, 4)), X)
    assert np.allclose(Z[:, 0], Z[:, 1]) and np.allclose(W[0], W[1])
