"""Inputs for linear models."""

import numpy as np


def regression_data(draw, rows=(1, 10), columns=(1, 6)):
    """X and y of any shape and rank."""
    n, d = draw.size(*rows), draw.size(*columns)
    return {"X": draw.array(n, d), "y": draw.array(n)}


def binary_data(draw, rows=(1, 12), columns=(1, 5)):
    """X and labels -1 and +1, which on so few rows are often separable."""
    n, d = draw.size(*rows), draw.size(*columns)
    return {"X": draw.array(n, d), "y": draw.signs(n)}


def with_weights(draw, data):
    """Adds a point `w` at which to evaluate an objective, and a second point `v`."""
    d = data["X"].shape[1]
    return {"w": draw.array(d), "v": draw.array(d), **data}


def with_extra_column(draw, X, *kinds):
    """X with one more column, in any position: a "copy" of another, all "ones" or all "zeros"."""
    columns = {"copy": X[:, 0], "ones": np.ones(len(X)), "zeros": np.zeros(len(X))}
    return np.insert(X, draw.size(0, X.shape[1]), columns[draw.choice(*kinds)], axis=1)
