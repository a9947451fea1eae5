"""The share of +1s is clipped at 1e-4."""

import numpy as np


def initial_score(y, loss):
    if loss == "squared":
        return y.mean()
    p = np.clip(np.mean(y == 1), 1e-4, 1 - 1e-4)
    return np.log(p / (1 - p))
