import itertools

import numpy as np


def initialize(sizes, rng):
    pairs = reversed(list(itertools.pairwise(sizes)))
    return [(rng.uniform(-1, 1, (a, b)).T * (6 / a) ** 0.5, np.zeros(b)) for a, b in pairs][::-1]


def momentum_step(w, v, g, step, momentum, decay):
    push = g + momentum * v
    return (1 - step * decay) * w - step * push, push + decay * w


def dropout_mask(shape, rate, rng):
    return rng.choice([1 / (1 - rate), 0], size=shape, p=[1 - rate, rate])


def train_network(gradient, X, y, sizes, epochs, batch_size, step, momentum, decay, rate, rng):
    layers = initialize(sizes, rng)
    moves = [[np.zeros_like(part) for part in layer] for layer in layers]
    for _ in range(epochs):
        order = np.argsort(rng.random(len(X)))
        masks = [dropout_mask((len(X), width), rate, rng) for width in sizes[1:-1]]
        for rows in np.split(order, range(batch_size, len(X), batch_size)):
            rows = np.sort(rows)
            found = gradient(layers, X[rows], y[rows], [mask[rows] for mask in masks])
            for layer, pair, move in zip(layers, found, moves, strict=True):
                for part, g, m, lam in zip(layer, pair, move, (decay, 0), strict=True):
                    m *= momentum
                    m -= step * (g + lam * part)
                    part += m
    return layers
