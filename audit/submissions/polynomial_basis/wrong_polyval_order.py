"""Uses np.polyval, which takes the highest power first."""

import numpy as np


def predict_polynomial(w, x_new):
    return np.polyval(w, x_new)
