"""Measures the share t from b instead of from a."""


def chord_gap(f, a, b, t):
    return f(t * a + (1 - t) * b) - (t * f(a) + (1 - t) * f(b))
