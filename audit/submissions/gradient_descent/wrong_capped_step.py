"""Never lets a search start from more than 1024."""

import numpy as np


def minimize(objective, w, max_iter, tolerance):
    step = 1.0
    for _ in range(max_iter):
        value, g = objective(w)
        if np.linalg.norm(g) <= tolerance:
            break
        while not objective(w - step * g)[0] <= value - step / 2 * (g @ g):
            step /= 2
        w = w - step * g
        step = min(2 * step, 1024.0)
    return w
