"""Log of the product underflows."""

import numpy as np


def log_loss(y, p):
    return -np.log(np.prod(np.where(y == 1, p, 1 - p))) / len(y)
