"""The loss is guessed from the targets."""

import numpy as np


def initial_score(y, loss):
    if not np.all(abs(y) == 1):
        return y.mean()
    p = np.mean(y == 1)
    return np.log(p / (1 - p))
