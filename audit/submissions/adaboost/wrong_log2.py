"""The logarithm is taken to base 2."""

import numpy as np


def learner_weight(error):
    return 0.5 * np.log2((1 - error) / error)
