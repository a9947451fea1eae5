"""Training a network: initialisation, momentum, weight decay and dropout.

A network is a list of layers, each a pair of arrays (W, b) of shapes (outputs, inputs) and
(outputs,). sizes lists the widths from the d features to the k classes, so [64, 32, 10] means two
layers, with 32 hidden units between them. Hidden units use ReLU.

You need no backpropagation here. train_network is handed a function

    gradient(layers, X_batch, y_batch, masks) -> a pair (for W, for b) for each layer

that gives the gradients of the batch's mean loss, with no penalty. masks is a list with one array
for each hidden layer, of shape (rows in the batch, width), that multiplies that layer's output.

You may use NumPy, the standard library and your earlier exercises. Leave the arguments unchanged.

Read docs/neural/network_training.md first.
"""

from collections.abc import Callable

import numpy as np

Layers = list[tuple[np.ndarray, np.ndarray]]
Gradient = Callable[[Layers, np.ndarray, np.ndarray, list[np.ndarray]], Layers]


def initialize(sizes: list[int], rng: np.random.Generator) -> Layers:
    """Return the layers of a new network. Every b is zero.

    The entries of each W are independent draws from rng, with mean 0 and variance 2 / inputs.
    They may be normal or uniform.

    >>> [(W.shape, b.shape) for W, b in initialize([4, 3, 2], np.random.default_rng(0))]
    [((3, 4), (3,)), ((2, 3), (2,))]
    """
    raise NotImplementedError


def momentum_step(
    w: np.ndarray, v: np.ndarray, g: np.ndarray, step: float, momentum: float, decay: float
) -> tuple[np.ndarray, np.ndarray]:
    """Return the new (w, v), for weights w, velocity v and gradient g of any one shape.

        v <- momentum * v + g + decay * w,    and then    w <- w - step * v.

    >>> momentum_step(np.array([10.0]), np.array([4.0]), np.array([3.0]), 0.5, 0.5, 0.1)
    (array([7.]), array([6.]))
    """
    raise NotImplementedError


def dropout_mask(shape: tuple[int, int], rate: float, rng: np.random.Generator) -> np.ndarray:
    """Return a random array of this shape by which to multiply a layer's output.

    Each entry is, independently, 0 with probability rate and otherwise 1 / (1 - rate), so that
    its mean is 1. 0 <= rate < 1.

    >>> np.unique(dropout_mask((10, 10), 0.75, np.random.default_rng(0)))
    array([0., 4.])
    """
    raise NotImplementedError


def train_network(
    gradient: Gradient,
    X: np.ndarray,
    y: np.ndarray,
    sizes: list[int],
    epochs: int,
    batch_size: int,
    step: float,
    momentum: float,
    decay: float,
    rate: float,
    rng: np.random.Generator,
) -> Layers:
    """Return the layers of a newly initialised network after this many epochs of training.

    Each epoch shuffles the rows afresh and cuts them into batches of batch_size rows. Any that are
    left over make a last, short batch. For each batch, draw new dropout masks, call gradient once,
    and take a momentum step on every W and b. Each has its own velocity, which starts at zero and
    is never reset. The biases get no decay. There may be any number of hidden layers, or none.
    Pass the masks even when rate is 0. Draw all randomness from rng.

    >>> def ones(layers, X_batch, y_batch, masks):
    ...     return [(np.ones_like(W), np.ones_like(b)) for W, b in layers]
    >>> X, y, rng = np.zeros((3, 1)), np.array([0, 1, 0]), np.random.default_rng(0)
    >>> train_network(ones, X, y, [1, 2], 1, 2, 1.0, 0.5, 0.1, 0.0, rng)[0][1]
    array([-2.5, -2.5])
    """
    raise NotImplementedError
