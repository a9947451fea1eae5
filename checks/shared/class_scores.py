"""Inputs for linear models with one row of weights for each class."""

import numpy as np

from checks.shared.linear import with_extra_column


def class_data(draw, spare_rows=(0, 6), columns=(1, 3)):
    """X, k and labels in which every class appears."""
    k = draw.choice(3, 2, 4, 5)
    n = k + draw.size(*spare_rows)
    return {"X": draw.array(n, draw.size(*columns)), "y": draw.labels(n, k), "k": k}


def class_points(draw):
    """Adds lam, a point `W` at which to evaluate an objective, and a second point `V`."""
    data = class_data(draw)
    W, V = draw.array(2, data["k"], data["X"].shape[1]) / draw.choice(1, 2, 4)
    return {"W": W, "V": V, **data, "lam": draw.choice(draw.positive(), 2.0, 0.0)}


def without_a_class(draw, case):
    """The case with the rows of its last, first or second class removed, or with one row left."""
    y = case["y"]
    keep = draw.choice(y != y.max(), y != 0, y != 1, np.arange(len(y)) == 0)
    return {**case, "X": case["X"][keep], "y": y[keep]}


def degenerate(draw, problem):
    """A fitting problem with an absent class, and a constant or repeated column."""
    problem = without_a_class(draw, problem)
    return {**problem, "X": with_extra_column(draw, problem["X"], "ones", "copy", "zeros")}
