"""Lists each hidden layer's output, and not its pre-activation."""

import numpy as np
from scipy.special import expit


def forward(layers, X, activation):
    h = {"tanh": np.tanh, "sigmoid": expit, "relu": lambda A: np.maximum(A, 0)}[activation]
    found = []
    for W, b in layers[:-1]:
        X = h(X @ W.T + b)
        found.append(X)
    return [*found, X @ layers[-1][0].T + layers[-1][1]]
