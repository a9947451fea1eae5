"""Starts a new epoch as soon as no full batch is left."""


def sgd(gradient, w, n, batch_size, steps, rng):
    order, start = rng.permutation(n), 0
    for step in steps:
        if start + batch_size > n:
            order, start = rng.permutation(n), 0
        w = w - step * gradient(w, order[start : start + batch_size])
        start += batch_size
    return w
