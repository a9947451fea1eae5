"""Backpropagation: the gradient of a neural network of any depth.

A network is a list of one or more layers, each a pair (W, b) of shapes (outputs, inputs) and
(outputs,). A layer turns its input Z, with one example in each row, into the pre-activations
A = Z W^T + b. The first input is X, of shape (n, d), and each later one is h(A) of the layer
before. The last A holds the scores of the k classes, and h is not applied to it.

The activation h is "tanh", "sigmoid" for 1 / (1 + exp(-a)), or "relu" for max(a, 0).
"""

import numpy as np

Layers = list[tuple[np.ndarray, np.ndarray]]


def activate(A: np.ndarray, activation: str) -> tuple[np.ndarray, np.ndarray]:
    """Return (h(A), h'(A)), entry by entry, for entries up to 1,000 in size.

    At exactly 0, any slope from 0 to 1 is right for "relu".

    >>> activate(np.array([[-2.0, 3.0]]), "relu")
    (array([[0., 3.]]), array([[0., 1.]]))
    """
    if activation == "relu":
        return np.maximum(A, 0), (A > 0).astype(float)
    if activation == "tanh":
        values = np.tanh(A)
        return values, 1 - values**2
    values = (1 + np.tanh(A / 2)) / 2  # The sigmoid, in a form that cannot overflow.
    return values, values * (1 - values)


def forward(layers: Layers, X: np.ndarray, activation: str) -> list[np.ndarray]:
    """Return the list of every layer's pre-activations A, each of shape (n, outputs).

    >>> layers = [(np.array([[2.0]]), np.array([-7.0])), (np.array([[5.0]]), np.array([-4.0]))]
    >>> forward(layers, np.array([[3.0]]), "relu")
    [array([[-1.]]), array([[-4.]])]
    """
    found: list[np.ndarray] = []
    for W, b in layers:
        Z = activate(found[-1], activation)[0] if found else X
        found.append(Z @ W.T + b)
    return found


def linear_backward(
    W: np.ndarray, Z: np.ndarray, G: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return the gradients of a loss for (W, b, Z), given its gradient G for A = Z W^T + b.

    G is (n, outputs). Each result has the shape of the thing that it is the gradient for.

    >>> linear_backward(np.array([[2.0]]), np.array([[3.0], [1.0]]), np.array([[1.0], [4.0]]))
    (array([[7.]]), array([5.]), array([[2.], [8.]]))
    """
    return G.T @ Z, G.sum(axis=0), G @ W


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
    *hidden, scores = forward(layers, X, activation)
    shifted = scores - scores.max(axis=1, keepdims=True)
    log_p = shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))
    true_class = np.arange(len(y)), y
    value = lam / 2 * sum(np.vdot(W, W) for W, _ in layers) - log_p[true_class].sum()

    G = np.exp(log_p)
    G[true_class] -= 1
    gradients = []
    for W, _ in reversed(layers):
        Z, slopes = activate(hidden.pop(), activation) if hidden else (X, 1.0)
        for_W, for_b, for_Z = linear_backward(W, Z, G)
        gradients.append((for_W + lam * W, for_b))
        G = for_Z * slopes
    return float(value), gradients[::-1]
