import math

import numpy as np


def minibatch_gradient(w, X, y, lam, batch):
    terms = [len(X) * (np.dot(X[i], w) - y[i]) * X[i] + lam * w for i in batch]
    return sum(terms) / len(terms)


def epoch_batches(n, batch_size, rng):
    owner = np.argsort(rng.random(n)) // batch_size
    return [np.flatnonzero(owner == b) for b in range(math.ceil(n / batch_size))]


def step_sizes(step, power, updates):
    return np.array([step * math.exp(-power * math.log(t + 1)) for t in range(updates)])


def sgd(gradient, w, n, batch_size, steps, rng):
    epochs = math.ceil(len(steps) / math.ceil(n / batch_size)) + 1
    batches = [batch for _ in range(epochs) for batch in epoch_batches(n, batch_size, rng)]
    point = w.copy()
    for step, batch in zip(steps.tolist(), batches, strict=False):
        point -= step * gradient(point, batch)
    return point
