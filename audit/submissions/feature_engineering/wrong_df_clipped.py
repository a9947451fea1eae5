"""Raises df to 1 to avoid dividing by zero, so an unseen word gets the largest weight."""

import numpy as np


def tf_idf(counts, counts_new):
    return counts_new * np.log(len(counts) / np.maximum((counts > 0).sum(axis=0), 1))
