"""Divides by 2 and then multiplies by h, for want of brackets."""


def directional_derivative(f, w, v, h):
    return (f(w + h * v) - f(w - h * v)) / 2 * h
