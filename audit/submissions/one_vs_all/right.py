import numpy as np


def binary_labels(y, k):
    return np.array([[1 if label == c else -1 for c in range(k)] for label in y])


def fit_one_vs_all(fit, X, y, k):
    models = {c: fit(X[::-1], np.where(y[::-1] == c, 1, -1)) for c in reversed(range(k))}

    def score(X_new):
        return np.array([[models[c](x[None])[0] for c in range(k)] for x in X_new])

    return score


def predict_classes(scores):
    return np.array([max((s, c) for c, s in enumerate(row))[1] for row in scores])
