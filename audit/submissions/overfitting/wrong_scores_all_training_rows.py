"""The training error is measured on all the rows, and not on the first m."""

import numpy as np


def learning_curve(fit, X, y, X_val, y_val, sizes):
    models = [fit(X[:m], y[:m]) for m in sizes]
    return (
        np.array([np.mean((model(X) - y) ** 2) for model in models]),
        np.array([np.mean((model(X_val) - y_val) ** 2) for model in models]),
    )
