import math

import numpy as np


def error(model, X, y):
    return math.dist([model(x[None])[0] for x in X], y) ** 2 / len(y)


def validation_curve(fits, X, y, X_val, y_val):
    training = [error(fit(X, y), X, y) for fit in fits]
    return np.array(training), np.array([error(fit(X, y), X_val, y_val) for fit in fits])


def learning_curve(fit, X, y, X_val, y_val, sizes):
    table = {}
    for m in sorted(set(sizes)):
        squares = (fit(X[:m], y[:m])(np.vstack([X[:m], X_val])) - np.r_[y[:m], y_val]) ** 2
        table[m] = squares[:m].mean(), squares[m:].mean()
    return tuple(np.array([table[m] for m in sizes]).T)


def diagnose(training_error, validation_error, target):
    misses = int(validation_error > target) * (1 + int(training_error > target))
    return ["good", "overfitting", "underfitting"][misses]


def select_and_test(fits, X, y, X_val, y_val, X_test, y_test):
    best = min(reversed(range(len(fits))), key=lambda i: error(fits[i](X, y), X_val, y_val))
    return best, error(fits[best](X, y), X_test, y_test)
