"""The loss leaves out the examples whose label is 0."""

import numpy as np


def log_loss(y, p):
    return float(-np.mean(y * np.log(p)))
