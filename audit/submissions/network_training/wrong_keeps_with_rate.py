"""Keeps an entry with probability rate, when it should drop it."""


def dropout_mask(shape, rate, rng):
    return rng.binomial(1, rate, shape) / (1 - rate)
