"""Model r meets only row r of the targets."""

import numpy as np


def expected_error(predictions, targets):
    return np.mean((predictions - targets) ** 2, axis=0)
