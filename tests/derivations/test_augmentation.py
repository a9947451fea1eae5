from itertools import product

import numpy as np
import sympy as sp

from solutions.neural.augmentation import augment, flip_images, symmetric_copies

from .algebra import matrix, same, squared_norm

x, w, y, sigma = matrix("x", 3), matrix("w", 3), sp.Symbol("y"), sp.Symbol("sigma")


def test_any_noise_with_these_moments_gives_the_ridge_penalty():
    signs = [sigma * sp.Matrix(pattern) for pattern in product((-1, 1), repeat=3)]
    axes = [sign * sigma * sp.sqrt(3) * sp.eye(3)[:, j] for j in range(3) for sign in (-1, 1)]
    for noises in (signs, axes):
        mean = sum((w.dot(x + noise) - y) ** 2 for noise in noises) / len(noises)
        assert same(mean, (w.dot(x) - y) ** 2 + sigma**2 * squared_norm(w))


def test_objective_on_symmetric_copies():
    rng = np.random.default_rng(0)
    X, y, w = rng.normal(size=(5, 3)), rng.normal(size=5), rng.normal(size=3)
    X_more, y_more = symmetric_copies(X, y, 0.7)
    ridge = np.sum((X @ w - y) ** 2) / 2 + 5 * 0.7**2 / 2 * (w @ w)
    assert np.isclose(np.sum((X_more @ w - y_more) ** 2) / 2, 2 * 3 * ridge)


def test_flipped_copies_give_symmetric_weights():
    rng = np.random.default_rng(0)
    images, y = augment([flip_images], rng.normal(size=(4, 2, 3)), rng.normal(size=4))
    X = images.reshape(8, 6)
    w = np.linalg.solve(X.T @ X + np.eye(6), X.T @ y).reshape(1, 2, 3)
    assert np.allclose(w, flip_images(w))
