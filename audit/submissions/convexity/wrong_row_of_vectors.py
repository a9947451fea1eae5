"""Takes a row of the matrix of eigenvectors instead of a column."""

import numpy as np


def lowest_curvature(objective, w):
    H = np.array([objective(w + e)[1] - objective(w - e)[1] for e in 1e-5 * np.eye(len(w))]) / 2e-5
    values, vectors = np.linalg.eigh((H + H.T) / 2)
    return values[0], vectors[0]
