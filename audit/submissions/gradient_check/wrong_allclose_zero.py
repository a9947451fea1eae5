"""Takes any pair of tiny gradients for zero."""

import numpy as np


def gradient_error(objective, w, h):
    claimed = objective(w)[1]
    measured = np.zeros(w.shape)
    for index in np.ndindex(w.shape):
        e = np.zeros(w.shape)
        e[index] = h
        measured[index] = (objective(w + e)[0] - objective(w - e)[0]) / (2 * h)
    if np.allclose(claimed, 0) and np.allclose(measured, 0):
        return 0.0
    return np.linalg.norm(claimed - measured) / (np.linalg.norm(claimed) + np.linalg.norm(measured))
