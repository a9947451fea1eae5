"""Keeps the logarithm finite by clipping the probability, which caps an example's loss."""

import numpy as np
from scipy.special import expit, softmax


def activate(A, activation):
    if activation == "relu":
        return np.maximum(A, 0), 1.0 * (A > 0)
    if activation == "tanh":
        return np.tanh(A), 1 - np.tanh(A) ** 2
    return expit(A), expit(A) * expit(-A)


def network_objective(layers, X, y, lam, activation):
    inputs, slopes = [X], [1.0]
    for W, b in layers[:-1]:
        H, slope = activate(inputs[-1] @ W.T + b, activation)
        inputs.append(H)
        slopes.append(slope)
    G = softmax(inputs[-1] @ layers[-1][0].T + layers[-1][1], axis=1)
    value = -np.log(np.clip(G[np.arange(len(y)), y], 1e-300, None)).sum()
    G[np.arange(len(y)), y] -= 1
    gradients = []
    for W, _ in reversed(layers):
        value += lam / 2 * np.sum(W**2)
        gradients.insert(0, (G.T @ inputs.pop() + lam * W, G.sum(axis=0)))
        G = G @ W * slopes.pop()
    return value, gradients
