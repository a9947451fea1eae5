"""Backpropagation: the gradient of a neural network of any depth.

A network is a list of one or more layers, each a pair (W, b) of shapes (outputs, inputs) and
(outputs,). A layer turns its input Z, with one example in each row, into the pre-activations
A = Z W^T + b. The first input is X, of shape (n, d), and each later one is h(A) of the layer
before. The last A holds the scores of the k classes, and h is not applied to it.

The activation h is "tanh", "sigmoid" for 1 / (1 + exp(-a)), or "relu" for max(a, 0).

You may use NumPy, the standard library, scipy.special and your earlier exercises. Leave the
arguments unchanged.

Read docs/neural/backprop.md first.
"""

import numpy as np

Layers = list[tuple[np.ndarray, np.ndarray]]


def activate(A: np.ndarray, activation: str) -> tuple[np.ndarray, np.ndarray]:
    """Return (h(A), h'(A)), entry by entry, for entries up to 1,000 in size.

    At exactly 0, any slope from 0 to 1 is right for "relu".

    >>> activate(np.array([[-2.0, 3.0]]), "relu")
    (array([[0., 3.]]), array([[0., 1.]]))
    """
    raise NotImplementedError


def forward(layers: Layers, X: np.ndarray, activation: str) -> list[np.ndarray]:
    """Return the list of every layer's pre-activations A, each of shape (n, outputs).

    >>> layers = [(np.array([[2.0]]), np.array([-7.0])), (np.array([[5.0]]), np.array([-4.0]))]
    >>> forward(layers, np.array([[3.0]]), "relu")
    [array([[-1.]]), array([[-4.]])]
    """
    raise NotImplementedError


def linear_backward(
    W: np.ndarray, Z: np.ndarray, G: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return the gradients of a loss for (W, b, Z), given its gradient G for A = Z W^T + b.

    G is (n, outputs). Each result has the shape of the thing that it is the gradient for.

    >>> linear_backward(np.array([[2.0]]), np.array([[3.0], [1.0]]), np.array([[1.0], [4.0]]))
    (array([[7.]]), array([5.]), array([[2.], [8.]]))
    """
    raise NotImplementedError


def network_objective(
    layers: Layers, X: np.ndarray, y: np.ndarray, lam: float, activation: str
) -> tuple[float, Layers]:
    """Return (value, gradients) of the softmax loss of the scores S, with an L2 penalty:

        f = sum over i of (log(sum over c of exp(S[i, c])) - S[i, y[i]])
            + lam/2 * (the sum of the squares of the entries of every W).

    gradients has a pair (for W, for b) for each layer, first layer first. They must be right to
    twelve digits, which finite differences are not. The biases are not penalised, and lam >= 0.
    y holds integers from 0 to k - 1, and a class may be absent. Scores may reach 1,000 in size.

    >>> layers = [(np.zeros((2, 1)), np.zeros(2))]
    >>> value, gradients = network_objective(layers, np.array([[4.0]]), np.array([1]), 0.0, "tanh")
    >>> round(value, 4), gradients
    (0.6931, [(array([[ 2.], [-2.]]), array([ 0.5, -0.5]))])
    """
    raise NotImplementedError
