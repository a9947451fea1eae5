"""Returns the largest entry as soon as any entry is infinite, even one -inf."""

import numpy as np


def log_sum_exp(z):
    top = z.max()
    if np.isinf(z).any():
        return float(top)
    return float(top + np.log(np.exp(z - top).sum()))
