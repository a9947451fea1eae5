"""Uses the default side of searchsorted, so a value on an edge goes left."""

import numpy as np


def bin_features(x, edges):
    return np.eye(len(edges) + 1)[np.searchsorted(edges, x)]
