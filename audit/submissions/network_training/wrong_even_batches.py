"""Uses array_split, which evens out the batches instead of leaving the last one short."""

import itertools

import numpy as np


def train_network(gradient, X, y, sizes, epochs, batch_size, step, momentum, decay, rate, rng):
    pairs = itertools.pairwise(sizes)
    layers = [(rng.normal(0, (2 / a) ** 0.5, (b, a)), np.zeros(b)) for a, b in pairs]
    speeds = [(0.0, 0.0)] * len(layers)
    for _ in range(epochs):
        for rows in np.array_split(rng.permutation(len(X)), -(-len(X) // batch_size)):
            masks = [(rng.random((len(rows), m)) >= rate) / (1 - rate) for m in sizes[1:-1]]
            for i, (for_w, for_b) in enumerate(gradient(layers, X[rows], y[rows], masks)):
                (W, b), (V, v) = layers[i], speeds[i]
                V, v = momentum * V + for_w + decay * W, momentum * v + for_b
                layers[i], speeds[i] = (W - step * V, b - step * v), (V, v)
    return layers
