import numpy as np
import sympy as sp

from solutions.latent.robust_pca import robust_pca_objective, weighted_coordinates

from .algebra import same

r, delta, now = sp.symbols("r delta now", positive=True)
loss = sp.sqrt(r**2 + delta**2)


def test_slope_curvature_and_expansion():
    assert same(loss.diff(r), r / loss)
    assert same(loss.diff(r, 2), delta**2 / loss**3)
    assert same(loss.series(r, 0, 3).removeO(), delta + r**2 / (2 * delta))


def test_bound_exceeds_loss_by_a_square():
    assert same((r**2 + delta**2) / (2 * now) + now / 2 - loss, (loss - now) ** 2 / (2 * now))


def test_witness_of_non_convexity():
    points = [np.array([[t]]) for t in (2.0, -2.0, 0.0)]
    assert [robust_pca_objective(t, t, np.array([[4.0]]), 3.0)[0] for t in points] == [3, 3, 5]


def test_reweighting_descends_to_a_stationary_point():
    rng = np.random.default_rng(0)
    Z, W, X = (rng.standard_normal(shape) for shape in [(7, 2), (2, 5), (7, 5)])
    values = []
    for _ in range(500):
        weights = 1 / np.hypot(Z @ W - X, 0.5)
        Z = weighted_coordinates(W, X, weights)
        W = weighted_coordinates(Z.T, X.T, weights.T).T
        value, gradients = robust_pca_objective(Z, W, X, 0.5)
        values.append(value)
    assert np.diff(values).max() < 1e-12
    assert all(np.abs(gradient).max() < 1e-6 for gradient in gradients)
