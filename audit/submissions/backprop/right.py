import numpy as np
from scipy.special import log_softmax


def activate(A, activation):
    if activation == "relu":
        return (A + np.abs(A)) / 2, A >= 0
    if activation == "sigmoid":
        t = np.tanh(A / 2)
        return (1 + t) / 2, (1 - t * t) / 4
    e = np.exp(-2 * np.abs(A))
    return np.sign(A) * (1 - e) / (1 + e), 4 * e / (1 + e) ** 2


def forward(layers, X, activation):
    if not layers:
        return []
    A = np.column_stack([X, np.ones(len(X))]) @ np.column_stack(layers[0]).T
    return [A, *forward(layers[1:], activate(A, activation)[0], activation)]


def linear_backward(W, Z, G):
    return sum(map(np.outer, G, Z)), sum(G), np.einsum("io,oj->ij", G, W)


def network_objective(layers, X, y, lam, activation):
    def descend(rest, Z):
        W, b = rest[0]
        A = Z @ W.T + b
        if len(rest) == 1:
            logs, hot = log_softmax(A, axis=1), np.eye(len(b))[y]
            value, later, G = -np.sum(logs * hot), [], np.exp(logs) - hot
        else:
            H, slope = activate(A, activation)
            value, later, G = descend(rest[1:], H)
            G = G * slope
        for_w, for_b, for_z = linear_backward(W, Z, G)
        return value + lam * np.vdot(W, W) / 2, [[for_w + lam * W, for_b], *later], for_z

    return descend(layers, X)[:2]
