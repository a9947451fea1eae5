"""Leaves the square off the norm of the gradient."""

import numpy as np


def backtrack(objective, w, step):
    value, g = objective(w)
    while not objective(w - step * g)[0] <= value - step / 2 * np.linalg.norm(g):
        step /= 2
    return step
