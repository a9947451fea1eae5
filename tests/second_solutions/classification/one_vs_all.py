import numpy as np


def binary_labels(y, k):
    return [[1 if label == c else -1 for c in range(k)] for label in y]


def fit_one_vs_all(fit, X, y, k):
    models = {}
    for c in reversed(range(k)):
        models[c] = fit(X[::-1], np.array([1 if label == c else -1 for label in y[::-1]]))

    def score(X_new):
        return [[models[c](np.array([row]))[0] for c in range(k)] for row in X_new]

    return score


def predict_classes(scores):
    classes = []
    for row in scores:
        best = 0
        for c in range(len(row)):
            if row[c] >= row[best]:
                best = c
        classes.append(best)
    return classes
