"""Doubling twice."""

from .scale import double


def quadruple(x):
    """Return 4x."""
    return double(double(x))
