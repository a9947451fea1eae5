"""The test error is that of the last model fitted, and not of the winner."""

import numpy as np


def select_and_test(fits, X, y, X_val, y_val, X_test, y_test):
    errors = []
    for fit in fits:
        model = fit(X, y)
        errors.append(np.mean((model(X_val) - y_val) ** 2))
    return int(np.argmin(errors)), float(np.mean((model(X_test) - y_test) ** 2))
