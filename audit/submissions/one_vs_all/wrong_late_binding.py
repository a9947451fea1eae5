"""Every lambda in the loop ends up using the last model."""

import numpy as np


def fit_one_vs_all(fit, X, y, k):
    scorers = []
    for c in range(k):
        model = fit(X, np.where(y == c, 1.0, -1.0))
        scorers.append(lambda X_new: model(X_new))  # noqa: B023
    return lambda X_new: np.column_stack([s(X_new) for s in scorers])
