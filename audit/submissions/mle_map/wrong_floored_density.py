"""Takes the log of each density plus 1e-300, which caps the cost of a large weight."""

import numpy as np


def laplace_log_prior(w, b):
    return np.log(np.exp(-np.abs(w) / b) / (2 * b) + 1e-300).sum()
