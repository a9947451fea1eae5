"""The step grows with w."""

import numpy as np


def lowest_curvature(objective, w):
    h = 1e-5 * np.linalg.norm(w)
    H = np.array([(objective(w + h * e)[1] - objective(w)[1]) / h for e in np.eye(len(w))])
    values, vectors = np.linalg.eigh((H + H.T) / 2)
    i = np.argmin(values)
    return values[i], vectors[:, i]
