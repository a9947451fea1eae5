"""The margin is clipped to keep exp from overflowing."""

import numpy as np


def logistic_loss(m):
    return np.log1p(np.exp(-np.clip(m, -700, 700)))
