from itertools import product

import numpy as np
import sympy as sp
from sklearn.neural_network import MLPClassifier

from checks.neural.test_network_training import relu_gradient
from solutions.neural.backprop import network_objective
from solutions.neural.network_training import dropout_mask, initialize, momentum_step

from .algebra import matrix, same

rng = np.random.default_rng


def test_equal_units_get_equal_gradients():
    layers = [(np.ones((2, 3)), np.zeros(2)), (np.array([[1.0, 1], [-2, -2]]), np.zeros(2))]
    X, y = rng(0).random((4, 3)), np.array([0, 1, 1, 0])
    (W, b), (V, _) = network_objective(layers, X, y, 0, "relu")[1]
    assert W.any() and np.allclose(*W) and np.isclose(*b) and np.allclose(*V.T)


def test_he_variance_keeps_the_mean_square():
    # Every pattern of signs, for one input and layers of 2 and 1 units, gives the exact mean.
    signs = np.array(list(product([-1, 1], repeat=4)))
    first = np.sqrt(2 / 1) * signs[:, :2]
    second = (np.sqrt(2 / 2) * signs[:, 2:] * np.maximum(first, 0)).sum(axis=1)
    assert np.isclose(np.mean(second**2), np.mean(first**2))


def test_velocity_under_steady_and_flipping_gradients():
    for sign, size in [(1, 1 / (1 - 0.9)), (-1, 1 / (1 + 0.9))]:
        v = 0.0
        for t in range(300):
            v = momentum_step(0.0, v, sign**t, 0.1, 0.9, 0)[1]
        assert np.isclose(abs(v), size)


def test_dropout_is_a_penalty():
    w, z, (p, y) = matrix("w", 2), matrix("z", 2), sp.symbols("p y")
    outcomes = [(0, p), (1 / (1 - p), 1 - p)]
    mean = sum(
        chance * other * (w[0] * m * z[0] + w[1] * n * z[1] - y) ** 2
        for (m, chance), (n, other) in product(outcomes, repeat=2)
    )
    penalty = p / (1 - p) * sum((w[j] * z[j]) ** 2 for j in range(2))
    assert same(mean, (w.dot(z) - y) ** 2 + penalty)


def test_the_checks_hand_over_a_true_gradient():
    layers, X, y = initialize([3, 5, 4, 3], rng(0)), rng(1).normal(size=(1, 3)), np.array([2])
    layers = [(W, b + 2) for W, b in layers]
    masks = [dropout_mask((1, width), 0.2, rng(width)) for width in (5, 4)]
    # For one row, a mask is the same as scaling the columns of the next layer's weights.
    scales = [1, *masks]
    scaled = [(W * scale, b) for (W, b), scale in zip(layers, scales, strict=True)]
    wanted = network_objective(scaled, X, y, 0, "relu")[1]
    for (W, b), (V, c), scale in zip(
        relu_gradient(layers, X, y, masks), wanted, scales, strict=True
    ):
        assert W.any() and np.allclose(W, V * scale) and np.allclose(b, c)


def test_two_hidden_units_compute_xor():
    for a, b in product((-1, 1), repeat=2):
        assert max(a - b, 0) + max(b - a, 0) == 2 * (a != b)


def test_scikit_learn_takes_the_same_steps():
    X, y, decay = rng(0).normal(size=(6, 2)), np.arange(6) % 3, 0.2
    model = MLPClassifier([4], solver="sgd", nesterovs_momentum=False, random_state=0)
    model.set_params(alpha=6 * decay, learning_rate_init=0.1)

    def one_step():
        model.partial_fit(X, y, classes=[0, 1, 2])
        return [
            (W.T.copy(), b.copy()) for W, b in zip(model.coefs_, model.intercepts_, strict=True)
        ]

    first, second, third = one_step(), one_step(), one_step()
    gradients = network_objective(second, X, y, 0, "relu")[1]
    for layer in zip(first, second, third, gradients, strict=True):
        for before, w, after, g, lam in zip(*layer, (decay, 0), strict=True):
            assert np.allclose(momentum_step(w, (before - w) / 0.1, g / 6, 0.1, 0.9, lam)[0], after)
