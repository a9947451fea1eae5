import numpy as np
import sympy as sp

from solutions.neural.backprop import network_objective

from .algebra import gradient, matrix, same


def test_slopes_of_the_activations():
    a = sp.Symbol("a", real=True)
    sigmoid, tanh = 1 / (1 + sp.exp(-a)), (sp.exp(a) - sp.exp(-a)) / (sp.exp(a) + sp.exp(-a))
    assert same(sigmoid.diff(a), sigmoid * (1 - sigmoid))
    assert same(tanh.diff(a), 1 - tanh**2)


def test_error_at_the_top():
    s = matrix("s", 3)
    total = sum(s.applyfunc(sp.exp))
    assert same(gradient(sp.log(total) - s[1], s), s.applyfunc(sp.exp) / total - sp.eye(3)[:, 1])


def test_back_through_a_layer_and_an_activation():
    A, W, b, G = matrix("a", 2, 3), matrix("w", 2, 3), matrix("b", 2), matrix("g", 2, 2)
    Z = A.applyfunc(sp.tanh)
    loss = sum(G.multiply_elementwise(Z * W.T + sp.ones(2, 1) * b.T))
    assert same(gradient(loss, W), G.T * Z)
    assert same(gradient(loss, b), G.T * sp.ones(2, 1))
    assert same(gradient(loss, A), (G * W).multiply_elementwise(Z.applyfunc(lambda z: 1 - z**2)))


def test_witness_of_non_convexity():
    X, y = np.array([[-1.0], [1.0]]), np.array([0, 1])
    for t, stated in [(-1, 0.042), (0, 1.386), (1, 0.042)]:
        layers = [(np.array([[2.0 * t]]), np.zeros(1)), (t * np.array([[-2.0], [2]]), np.zeros(2))]
        value = network_objective(layers, X, y, 0, "tanh")[0]
        assert np.isclose(value, 2 * np.log1p(np.exp(-4 * t * np.tanh(2 * t))))
        assert round(value, 3) == stated
