"""Tests the old gradient after stepping, so it takes one step too many."""

import numpy as np


def gradient_descent(objective, w, step, max_iter, tolerance):
    for _ in range(max_iter):
        g = objective(w)[1]
        w = w - step * g
        if np.linalg.norm(g) <= tolerance:
            break
    return w
