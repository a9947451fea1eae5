"""One array of labels is refilled for each class, so a model that keeps it sees it change."""

import numpy as np


def fit_one_vs_all(fit, X, y, k):
    labels = np.empty(len(y))
    models = []
    for c in range(k):
        labels[:] = -1
        labels[y == c] = 1
        models.append(fit(X, labels))
    return lambda X_new: np.column_stack([model(X_new) for model in models])
