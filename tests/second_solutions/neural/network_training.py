import numpy as np


def initialize(sizes, rng):
    layers = []
    for i in range(1, len(sizes)):
        limit = (6 / sizes[i - 1]) ** 0.5
        W = rng.uniform(-limit, limit, (sizes[i - 1], sizes[i])).T
        layers.append([W, np.zeros(sizes[i])])
    return layers


def momentum_step(w, v, g, step, momentum, decay):
    new_w, new_v = w.copy(), v.copy()
    for index in np.ndindex(w.shape):
        new_v[index] = momentum * v[index] + g[index] + decay * w[index]
        new_w[index] -= step * new_v[index]
    return [new_w, new_v]


def dropout_mask(shape, rate, rng):
    return [list(rng.binomial(1, 1 - rate, shape[1]) / (1 - rate)) for _ in range(shape[0])]


def train_network(gradient, X, y, sizes, epochs, batch_size, step, momentum, decay, rate, rng):
    # It keeps each parameter's last move, in place of a velocity.
    layers = initialize(sizes, rng)
    moves = [[0, 0] for _ in layers]
    rows = list(range(len(X)))
    for _ in range(epochs):
        rng.shuffle(rows)
        waiting = rows
        while waiting:
            batch, waiting = waiting[:batch_size], waiting[batch_size:]
            masks = []
            for width in sizes[1:-1]:
                masks.append(
                    rng.choice([0, 1 / (1 - rate)], (len(batch), width), p=[rate, 1 - rate])
                )
            slopes = gradient(layers, X[batch], y_batch=y[batch], masks=masks)
            for i in range(len(layers)):
                moves[i][0] = momentum * moves[i][0] - step * (slopes[i][0] + decay * layers[i][0])
                moves[i][1] = momentum * moves[i][1] - step * slopes[i][1]
                layers[i][0] += moves[i][0]
                layers[i][1] += moves[i][1]
    return layers
