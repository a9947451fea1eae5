import numpy as np


def activate(A, activation):
    if activation == "sigmoid":
        s = 1 / (1 + np.exp(-A))
        return s, s - s * s
    if activation == "tanh":
        return np.tanh(A), 1 / np.cosh(A) ** 2
    return np.where(A >= 0, A, 0), A >= 0


def forward(layers, X, activation):
    result = []
    for W, b in layers:
        A = np.array([W.dot(row) + b for row in X])
        result.append(A)
        X = activate(A, activation)[0]
    return tuple(result)


def linear_backward(W, Z, G):
    dW, db, dZ = 0, 0, []
    for z, g in zip(Z, G, strict=True):
        dW = dW + np.outer(g, z)
        db = db + g
        dZ.append(W.T.dot(g))
    return [dW, db, dZ]


def network_objective(layers, X, y, lam, activation):
    # One example at a time, by recursion over the layers.
    gradients = [[lam * W, np.zeros(len(b))] for W, b in layers]

    def visit(depth, z, label):
        W, b = layers[depth]
        a = W.dot(z) + b
        if depth == len(layers) - 1:
            total = np.logaddexp.reduce(a)
            loss, g = total - a[label], np.exp(a - total)
            g[label] -= 1
        else:
            h, slope = activate(a, activation)
            loss, g = visit(depth + 1, h, label)
            g = g * slope
        gradients[depth][0] += np.outer(g, z)
        gradients[depth][1] += g
        return loss, W.T.dot(g)

    value = sum(lam / 2 * np.sum(W**2) for W, _ in layers)
    for i in range(len(y)):
        value += visit(0, X[i], y[i])[0]
    return value, gradients
