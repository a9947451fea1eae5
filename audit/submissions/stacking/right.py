import numpy as np


def out_of_fold_predictions(fits, X, y, folds):
    cells = {}
    for b, fit in reversed(list(enumerate(fits))):
        for train, validation in reversed(folds):
            everywhere = fit(X.take(train, axis=0), y.take(train))(X)
            cells.update({(int(i), b): float(everywhere[i]) for i in validation})
    return np.array([[cells[i, b] for b in range(len(fits))] for i in range(len(y))])


class Stack:
    def __init__(self, models):
        self.models = models

    def features(self, X):
        return np.array([[model(x[None])[0] for model in self.models] for x in X])

    def predict(self, X_new):
        return self.meta(self.features(X_new))


def fit_stacking(fits, fit_meta, X, y, folds):
    stack = Stack([fit(X, y) for fit in fits])
    order = np.concatenate([validation for _, validation in folds])
    stack.meta = fit_meta(out_of_fold_predictions(fits, X, y, folds)[order], y[order])
    return stack.predict


def fit_blending(fits, fit_meta, X, y, train, holdout):
    stack = Stack([fit(X[np.sort(train)], y[np.sort(train)]) for fit in fits])
    held = np.isin(np.arange(len(y)), holdout)
    stack.meta = fit_meta(stack.features(X)[held], y[held])
    return stack.predict
